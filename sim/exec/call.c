// Calls and frames. Each chain of calls gets one Context, so lanes are at the same place exactly
// when their instruction and their context are the same.
#include "check/check.h"
#include "exec/exec.h"
#include "ptx/address.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 1 << 10, MOST_ROWS = 1 << 17, MOST_CONTEXTS = 1 << 21 };

static void *grown(void *old, size_t old_bytes, size_t bytes) {
    void *plane = allocate_plane(bytes);
    if (old) memcpy(plane, old, old_bytes);
    free_plane(old, old_bytes);
    return plane;
}

static void reserve(RowStore *store, uint32_t rows) {
    if (rows <= store->capacity) return;
    const size_t old = store->capacity, capacity = MAX(rows, 2 * old);
    store->rows = grown(store->rows, old * sizeof(Row), capacity * sizeof(Row));
    store->unwritten = grown(store->unwritten, old * sizeof(Lanes), capacity * sizeof(Lanes));
    store->untouched = grown(store->untouched, old * sizeof(Lanes), capacity * sizeof(Lanes));
    store->origins = realloc(store->origins, capacity * sizeof *store->origins);
    if (!store->origins) out_of_memory();
    store->capacity = (uint32_t)capacity;
}

void free_rows(RowStore *store) {
    free_plane(store->rows, store->capacity * sizeof(Row));
    free_plane(store->unwritten, store->capacity * sizeof(Lanes));
    free_plane(store->untouched, store->capacity * sizeof(Lanes));
    free(store->origins);
}

void enter_frame(Warp *warp, const Path *path) {
    const Context *context = path->context;
    const Function *function = context->function;
    reserve(&warp->registers,
            context->first_row + function->frame_rows + function->outgoing_rows + SPARE_ROWS);
    reserve(&warp->locals, context->local_end / 4);
    for (uint32_t word = context->local_start / 4; word < context->local_end / 4; word++) {
        warp->locals.unwritten[word] |= path->lanes;
        warp->locals.untouched[word] |= path->lanes;
    }
}

static void halt_in_call(Warp *warp, const Instruction *in, const Function *callee) {
    if (abandon(warp->block->worker)) return;
    const SourceLine where = place_of(warp->block->launch, line_in(warp->context, in));
    const Text thread = thread_name(warp, first_lane(warp->active));
    Finding finding;
    if (callee) {
        finding = finding_new(KIND_STACK_OVERFLOW, &where, "%s calls `%s` with %u calls unfinished",
                              thread.text, source_name(callee->symbol->name->text).text,
                              warp->context->depth);
        finding_help(&finding, "check that the recursion reaches its base case");
    } else {
        finding =
            finding_new(KIND_HOST_POINTER, &where,
                        "%s calls through a pointer that is not to a device function", thread.text);
        finding_help(&finding, "take a function's address, or construct an object with virtual "
                               "functions, in device code");
    }
    note_block(&finding, warp->block);
    halt_with(warp, &finding, cudaErrorIllegalAddress);
}

static const Context *context_for(Warp *warp, const Instruction *in, const Function *callee) {
    Worker *worker = warp->block->worker;
    const Context *caller = warp->context;
    const uint64_t site = (uint64_t)(in - caller->function->code.items);
    const uint64_t key = (uint64_t)caller->number << 42 | site << 20 | callee->number;
    const uint32_t known = table_find(&worker->context_numbers, key);
    if (known != TABLE_MISSING) return worker->contexts.items[known];

    const Context next = {.caller = caller,
                          .call = in,
                          .function = callee,
                          .number = (uint32_t)worker->contexts.count + 1,
                          .depth = caller->depth + 1,
                          .first_row = caller->first_row + caller->function->frame_rows,
                          .local_start = caller->local_end,
                          .local_end = caller->local_end + ROUND_UP(callee->local_bytes, 16),
                          .line = line_in(caller, in)};
    if (next.depth > MOST_DEPTH || next.first_row > MOST_ROWS || next.local_start / 4 > MOST_ROWS) {
        halt_in_call(warp, in, callee);
        return NULL;
    }
    if (next.number == MOST_CONTEXTS) {
        halt_too_large(warp, next.line, "makes more recursive calls");
        return NULL;
    }
    Context *context = ARENA_NEW(&worker->arena, Context);
    *context = next;
    table_intern(&worker->context_numbers, key, (uint32_t)worker->contexts.count);
    PUSH(worker->contexts, context);
    return context;
}

void call_function(Warp *warp, Path *path, const Instruction *in) {
    const Row *low = row(warp, in->src[0]), *high = row(warp, in->src[1]);
    const unsigned lane = first_lane(path->lanes);
    const uint64_t number =
        join_halves(low->lane[lane], high->lane[lane]) - tagged(TAG_FUNCTION, 0);
    if (!is_constant(in->src[0])) {
        // Lanes that call another function come back to this instruction on a path of their own.
        check_written(warp, in, in->src[0], USED_AS_ADDRESS);
        const Lanes others = path->lanes & LANES_WHERE(i, low->lane[i] != low->lane[lane]);
        if (others) split_path(warp, path, others);
    }
    const Module *module = warp->block->launch->kernel->module;
    const Function *callee =
        number < module->functions.count ? module->functions.items[number] : NULL;
    if (!callee || !callee->code.count) {
        halt_in_call(warp, in, NULL);
        return;
    }
    const Context *context = context_for(warp, in, callee);
    if (!context) return;
    path->context = context;
    path->next = callee->code.items;
    enter_frame(warp, path);
}
