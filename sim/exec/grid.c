// Runs a launch's blocks.
//
// The first block runs alone. If it finds no fault and uses no flag or atomic in global memory, the
// rest run on every core. Otherwise they take turns on one, as many resident at a time as fit on
// the device, in an order that depends only on a seed. Either way the findings are the same.
#include "check/check.h"
#include "exec/exec.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

void worker_start(Worker *worker, Launch *launch) {
    const Function *entry = launch->kernel->entry;
    *worker = (Worker){.launch = launch,
                       .root = {.function = entry, .local_end = ROUND_UP(entry->local_bytes, 16)},
                       .lines = NEW(LineTally, line_id_count())};
}

void worker_finish(Worker *worker, bool keep_counts) {
    Launch *launch = worker->launch;
    if (keep_counts) {
        for (size_t line = 0; line < line_id_count(); line++)
            add_tally(&launch->lines[line], &worker->lines[line]);
        launch->counts.depth = MAX(launch->counts.depth, worker->depth);
        launch->counts.barriers = MAX(launch->counts.barriers, worker->barriers);
    }
    FOR_EACH(block, worker->resident) block_free(*block);
    free(worker->resident.items);
    free(worker->contexts.items);
    free(worker->flags.items);
    free(worker->lines);
    table_free(&worker->context_numbers);
    table_free(&worker->flag_numbers);
    table_free(&worker->waits);
    arena_free(&worker->arena);
    arena_free(&worker->facts);
}

// Blocks that cannot wait for each other run in order, which reads best in a report. CUB relies on
// the order that NVIDIA's hardware happens to have, so its kernels get that too.
static void choose_order(Launch *launch) {
    const uint64_t count = launch->block_count;
    const bool shuffles = launch->kernel->has_strong_accesses || launch->order_seed;
    launch->order_step = 0;
    if (!shuffles || launch->kernel->is_library) return;
    for (uint64_t step = count * 618 / 1000 + scramble(launch->order_seed) % (count / 8 + 1);;
         step++) {
        uint64_t a = step, b = count;
        while (b) {
            const uint64_t rest = a % b;
            a = b;
            b = rest;
        }
        launch->order_step = MAX(step, 1);
        if (a == 1) return;
    }
}

uint32_t block_in_turn(const Launch *launch, uint32_t turn) {
    const uint64_t count = launch->block_count;
    return launch->order_step ? (uint32_t)((count - 1 + turn * launch->order_step) % count) : turn;
}

void show_progress(const Launch *launch, uint32_t blocks_done) {
    static time_t began, shown;
    const time_t now = time(NULL);
    if (blocks_done == 0) began = now;
    if (blocks_done == launch->block_count && shown) {
        fputs("\r\033[K", stderr);
        shown = 0;
    } else if (now - began >= 2 && now != shown && blocks_done < launch->block_count &&
               isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r\033[Kscanlab: checking %s, block %u of %u", launch->kernel->name.text,
                blocks_done, launch->block_count);
        shown = now;
    }
}

static size_t pick_awake(Worker *worker, uint64_t *random) {
    size_t awake = 0;
    FOR_EACH(block, worker->resident) awake += !(*block)->is_asleep;
    if (!awake) {
        FOR_EACH(block, worker->resident)(*block)->is_asleep = false;
        awake = worker->resident.count;
    }
    size_t skip = scramble(++*random) % awake, at = 0;
    while (worker->resident.items[at]->is_asleep || skip-- > 0) at++;
    return at;
}

static void run_blocks(Worker *worker) {
    Launch *launch = worker->launch;
    uint64_t random = launch->order_seed << 32;
    for (uint32_t turn = 0; !is_halted(launch);) {
        const size_t limit = launch->communicates ? launch->resident_limit : 1;
        while (worker->resident.count < limit && turn < launch->block_count) {
            Block *block = block_create(worker);
            PUSH(worker->resident, block);
            block_start(block, block_in_turn(launch, turn++));
        }
        if (!worker->resident.count) return;
        const size_t at = pick_awake(worker, &random);
        Block *block = worker->resident.items[at];
        if (!block_run(block)) continue;

        const bool is_independent =
            !launch->communicates && !launch->needs_one_core && !launch->faults.count;
        if (turn == 1 && is_independent && !launch->observer) {
            if (run_in_parallel(launch, turn)) return;
            worker->last_stamp = 0;
        }
        if (turn < launch->block_count) {
            show_progress(launch, turn);
            block_start(block, block_in_turn(launch, turn++));
        } else {
            worker->resident.items[at] = worker->resident.items[--worker->resident.count];
            block_free(block);
        }
    }
}

void run_grid(Launch *launch) {
    for (uint32_t thread = 0; thread < launch->thread_count; thread++) {
        Row *ids = launch->thread_ids[thread / WARP_SIZE];
        ids[0].lane[thread % WARP_SIZE] = thread % launch->block.x;
        ids[1].lane[thread % WARP_SIZE] = thread / launch->block.x % launch->block.y;
        ids[2].lane[thread % WARP_SIZE] = thread / launch->block.x / launch->block.y;
    }
    choose_order(launch);
    launch->first_operation = launch->running.operation.number;
    show_progress(launch, 0);

    Worker worker;
    worker_start(&worker, launch);
    run_blocks(&worker);
    worker_finish(&worker, true);
    show_progress(launch, launch->block_count);

    const uint64_t depth = launch->counts.depth;
    for (size_t line = 0; line < line_id_count(); line++)
        add_counts(&launch->counts, &launch->lines[line].counts);
    launch->counts.depth = depth;
}
