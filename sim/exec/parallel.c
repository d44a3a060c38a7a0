// Runs blocks on every core, in the hope that they are independent.
//
// Blocks that neither race nor communicate give the same result in any order. At the first sign of
// either, or of any fault, every page that was changed is put back and the caller runs the blocks
// one at a time. So no finding ever depends on how the cores were timed.
#include "check/check.h"
#include "exec/exec.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORKERS = 256,
    FEWEST_WARPS = 16,
    SLAB_BYTES = 2 << 20,
    BATCHES_EACH = 16,
    MOST_BATCH = 64
};

typedef struct {
    _Alignas(64) Worker worker;
    pthread_t thread;
    atomic_uint *next_turn;
    uint32_t batch;
    bool shows_progress;
} Core;

bool abandon(Worker *worker) {
    if (worker->is_speculative) worker->launch->halted = true;
    return worker->is_speculative;
}

typedef struct {
    uint8_t *data;
    CellState *states;
    size_t bytes, cells;
} PageSpan;

static PageSpan span_of(const Region *region, uint32_t page) {
    const size_t start = (size_t)page << PAGE_SHIFT, shift = region->shadow.shift;
    const size_t bytes = MIN(region->size - start, 1u << PAGE_SHIFT);
    return (PageSpan){region->data + start, region->shadow.state + (start >> shift), bytes,
                      (bytes + (1u << shift) - 1) >> shift};
}

// A page that nothing has written is all zero, and needs no copy.
static void save_page(Worker *worker, Region *region, uint32_t page) {
    SavedPage saved = {region, page, NULL};
    const PageSpan span = span_of(region, page);
    if (region->allocation->may_hide_data || memchr(span.states, WRITTEN, span.cells)) {
        if (span.bytes + span.cells > worker->slab_left) {
            PUSH(worker->slabs, allocate_plane(SLAB_BYTES));
            worker->slab_left = SLAB_BYTES;
        }
        worker->slab_left -= span.bytes + span.cells;
        saved.copy = worker->slabs.items[worker->slabs.count - 1] + worker->slab_left;
        memcpy(saved.copy, span.data, span.bytes);
        memcpy(saved.copy + span.bytes, span.states, span.cells);
    }
    PUSH(worker->saved, saved);
}

static void restore_page(const SavedPage *saved) {
    const PageSpan span = span_of(saved->region, saved->page);
    if (saved->copy) {
        memcpy(span.data, saved->copy, span.bytes);
        memcpy(span.states, saved->copy + span.bytes, span.cells);
    } else {
        memset(span.data, 0, span.bytes);
        memset(span.states, NEVER_WRITTEN, span.cells);
    }
}

void lock_page(Worker *worker, Region *region, uint32_t number, bool will_write) {
    Page *page = &region->allocation->pages[number];
    for (unsigned tries = 0; atomic_exchange_explicit(&page->locked, true, memory_order_acquire);)
        while (atomic_load_explicit(&page->locked, memory_order_relaxed))
            if (++tries > 1000) sched_yield();
    const uint32_t operation = worker->launch->running.operation.number;
    if (will_write && page->saved_in != operation) {
        save_page(worker, region, number);
        page->saved_in = operation;
    }
}

void unlock_page(Region *region, uint32_t number) {
    atomic_store_explicit(&region->allocation->pages[number].locked, false, memory_order_release);
}

static void *run_core(void *argument) {
    Core *core = argument;
    const Launch *launch = core->worker.launch;
    Block *block = block_create(&core->worker);
    for (uint32_t turn;
         (turn = atomic_fetch_add(core->next_turn, core->batch)) < launch->block_count;) {
        if (core->shows_progress) show_progress(launch, turn);
        for (const uint32_t end = MIN(turn + core->batch, launch->block_count); turn < end;
             turn++) {
            block_start(block, block_in_turn(launch, turn));
            if (!block_run(block)) abandon(&core->worker);
            if (is_halted(launch)) break;
        }
        if (is_halted(launch)) break;
    }
    block_free(block);
    return NULL;
}

static unsigned core_count(void) {
    const char *asked = getenv("SCANLAB_THREADS");
    cpu_set_t allowed;
    long count = asked ? strtol(asked, NULL, 10) : 0;
    if (count < 1 && sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
    return (unsigned)MIN(MAX(count, 1), MOST_WORKERS);
}

// Signals are for the program's own threads. A thread that cannot start leaves more for the rest.
static void run_cores(Core *cores, unsigned count) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    unsigned started = 1;
    while (started < count &&
           pthread_create(&cores[started].thread, NULL, run_core, &cores[started]) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    run_core(&cores[0]);
    while (--started > 0) pthread_join(cores[started].thread, NULL);
}

static void settle(Worker *worker, bool succeeded) {
    FOR_EACH(saved, worker->saved) {
        Allocation *allocation = saved->region->allocation;
        if (!succeeded)
            restore_page(saved);
        else if (host_can_reach(allocation))
            heap_guard(allocation, saved->page << PAGE_SHIFT,
                       (uint32_t)span_of(saved->region, saved->page).bytes);
    }
    FOR_EACH(slab, worker->slabs) free_plane(*slab, SLAB_BYTES);
    free(worker->saved.items);
    free(worker->slabs.items);
    worker_finish(worker, succeeded);
}

bool run_in_parallel(Launch *launch, uint32_t first) {
    const uint32_t blocks = launch->block_count - first;
    const unsigned count = MIN(core_count(), blocks);
    if (count < 2 || blocks * launch->warp_count < FEWEST_WARPS) return false;

    Core *cores = allocate_plane(count * sizeof(Core));
    bool succeeded = false;
    log_split(&launch->running, launch->stream_clock, false);
    for (bool try_again = true; try_again && !succeeded;) {
        atomic_uint next_turn = first;
        for (unsigned c = 0; c < count; c++) {
            worker_start(&cores[c].worker, launch);
            cores[c].worker.is_speculative = true;
            cores[c].next_turn = &next_turn;
            cores[c].batch = MIN(blocks / count / BATCHES_EACH + 1, MOST_BATCH);
            cores[c].shows_progress = c == 0;
        }
        run_cores(cores, count);
        succeeded = !is_halted(launch);
        launch->halted = try_again = false;
        for (unsigned c = 0; c < count; c++) settle(&cores[c].worker, succeeded);
        for (unsigned c = 0; c < count; c++) {
            const Worker *worker = &cores[c].worker;
            if (worker->too_coarse) shadow_refine(worker->too_coarse, worker->wanted_shift);
            try_again |= worker->too_coarse != NULL;
        }
        if (!succeeded) log_split(&launch->running, launch->stream_clock, true);
    }
    free_plane(cores, count * sizeof(Core));
    return succeeded;
}
