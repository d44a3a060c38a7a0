// A block: its shared memory, and its warps, which each run until they have to wait.
#include "check/check.h"
#include "exec/exec.h"
#include "ptx/address.h"

#include <stdlib.h>
#include <string.h>

static size_t origin_bytes(const Region *array) { return (array->size / 4 + 1) * sizeof(Origin); }

Block *block_create(Worker *worker) {
    Launch *launch = worker->launch;
    const Kernel *kernel = launch->kernel;
    Block *block = NEW(Block, 1);
    block->worker = worker;
    block->launch = launch;
    block->floor = 1 << LANE_BITS;
    block->warps = allocate_plane(launch->warp_count * sizeof(Warp));
    for (unsigned w = 0; w < launch->warp_count; w++) {
        block->warps[w].block = block;
        block->warps[w].index = w;
    }
    block->arrays = NEW(Region, kernel->arrays.count);
    for (uint32_t a = 0; a < kernel->arrays.count; a++) {
        const SharedArray *declared = &kernel->arrays.items[a];
        Region *array = &block->arrays[a];
        array->number = a;
        array->base = generic_shared_address(a ? declared->symbol->index : DYNAMIC_SHARED);
        array->size = a ? declared->symbol->bytes : launch->dynamic_shared_bytes;
        array->first_bank = declared->offset / 4 % WARP_SIZE;
        array->data = allocate_plane(array->size);
        array->origins = allocate_plane(origin_bytes(array));
        shadow_create(array);
    }
    return block;
}

void block_free(Block *block) {
    for (unsigned w = 0; w < block->launch->warp_count; w++) {
        free_rows(&block->warps[w].registers);
        free_rows(&block->warps[w].locals);
        free(block->warps[w].copies.items);
    }
    for (size_t a = 0; a < block->launch->kernel->arrays.count; a++) {
        Region *array = &block->arrays[a];
        free_plane(array->data, array->size);
        free_plane(array->origins, origin_bytes(array));
        shadow_free(array);
    }
    free_plane(block->warps, block->launch->warp_count * sizeof(Warp));
    free(block->arrays);
    free(block->records.items);
    free(block);
}

void block_start(Block *block, uint32_t number) {
    const Launch *launch = block->launch;
    block->number = number;
    block->short_barrier = NO_LINE;
    block->id[0] = number % launch->grid.x;
    block->id[1] = number / launch->grid.x % launch->grid.y;
    block->id[2] = number / launch->grid.x / launch->grid.y;
    block->live_threads = launch->thread_count;
    block->steps = block->cycles = block->barriers_passed = block->turns_given = 0;
    block->is_asleep = false;
    block->is_observed = launch->observer &&
                         (!launch->observer->wants_block || launch->observer->wants_block(number));
    for (size_t a = 0; a < launch->kernel->arrays.count; a++) {
        Region *array = &block->arrays[a];
        memset(array->data, 0, array->size);
        const bool is_drivers =
            launch->kernel->arrays.items[a].symbol == launch->kernel->module->reserved_shared;
        memset(array->shadow.state, is_drivers ? WRITTEN : NEVER_WRITTEN, array->shadow.cells);
    }
    for (unsigned w = 0; w < launch->warp_count; w++) {
        const unsigned threads = MIN(launch->thread_count - w * WARP_SIZE, WARP_SIZE);
        warp_start(&block->warps[w], ALL_LANES >> (WARP_SIZE - threads));
    }
    order_start_block(block);
}

static void finish(Block *block) {
    Worker *worker = block->worker;
    uint32_t depth = 0;
    for (unsigned w = 0; w < block->launch->warp_count; w++)
        for (int lane = 0; lane < WARP_SIZE; lane++)
            depth = MAX(depth, block->warps[w].depth.lane[lane]);
    worker->depth = MAX(worker->depth, depth);
    worker->barriers = MAX(worker->barriers, block->barriers_passed);
    if (block->is_observed && block->launch->observer->block_end)
        block->launch->observer->block_end(block->number);

    // A thread may end after bar.arrive, and leave a barrier that nobody waits at.
    FOR_LANES(b, block->busy_barriers) block->barriers[b] = (Barrier){0};
    block->busy_barriers = 0;

    // Until blocks pass flags to each other, what one has learnt ends with it.
    if (worker->facts.total && !block->launch->communicates) {
        arena_free(&worker->facts);
        table_free(&worker->flag_numbers);
        worker->flags.count = 0;
    }
}

static const Path *path_in_state(const Warp *warp, PathState state) {
    for (const Path *path = warp->paths; path < &warp->paths[warp->path_count]; path++)
        if (path->lanes && path->state == state) return path;
    return NULL;
}

static void check_not_stuck(Block *block) {
    Warp *const end = &block->warps[block->launch->warp_count];
    for (const Warp *warp = block->warps; warp < end; warp++)
        if (path_in_state(warp, YIELDED) || path_in_state(warp, RUNNABLE)) return;
    if (abandon(block->worker)) return;
    for (Warp *warp = block->warps; warp < end; warp++) {
        const Path *path = path_in_state(warp, AT_COLLECTIVE);
        if (!path) continue;
        report_stuck_collective(warp, path);
        return;
    }
    report_stuck_barrier(block);
}

bool block_run(Block *block) {
    const Launch *launch = block->launch;
    block->gives_turn = block->is_waiting = false;
    block->watch_from = UINT64_MAX;
    block->watch_to = 0;
    while (block->live_threads) {
        // Another order reverses the warps too, which shows code that counts on their atomics'
        // order.
        for (unsigned w = 0; w < launch->warp_count && !block->gives_turn; w++)
            warp_run(&block->warps[launch->order_seed % 2 ? launch->warp_count - 1 - w : w]);
        if (block->gives_turn || is_halted(launch)) return false;
        if (!release_barriers(block) && block->live_threads) check_not_stuck(block);
        if (block->is_waiting && block->live_threads) {
            block->is_asleep = true;
            return false;
        }
    }
    finish(block);
    return true;
}
