// The simulator's observer for `scanlab trace`: decides which blocks a trace keeps.
//
// Nobody knows in advance which block will go wrong. So the events of every running block are
// held in memory, and dropped when it ends, unless it is one of the usual few or has shown a fault.
// Of a long block, the first events and the latest are held.
#include "records.h"
#include "settings.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

// docs/trace.md states these.
enum {
    FIRST_BLOCKS = 3,  // of each launch, and its last one
    FIRST_LAUNCHES = 32,
    FIRST_EVENTS = 4000,    // of a block
    LATEST_EVENTS = 200,    // before a fault
    PLAIN_EVENTS = 12000,   // in all; past this only a fault gets a block kept
    FAULTY_EVENTS = 24000,  // in all; past this a faulty block shows its latest events alone
    MOST_FAULTS = 100,
    HELD_EVENTS = 100000,  // in memory, for all running blocks
};

typedef struct Block {
    struct Block *next;
    uint64_t number;
    bool is_kept, is_cut;
    uint64_t seen, written;  // counts of events
    Event *first;
    size_t first_count, first_capacity;
    Event *latest;  // a ring
} Block;

static struct {
    long long launch, block, item, items, seconds;  // -1 if unset
} wanted;

static struct {
    uint64_t index, block_count;
    SimLaunch shape;
    char kernel[256];
    bool is_recorded;
    Block *running;  // the one that ran last comes first
} launch;

static uint64_t launch_count, written_events, held_events, wrong_writes;
static bool is_full, has_conflict;

static void *must(void *memory) {
    if (!memory) raise(SIGKILL);  // as the system would: whoever runs us then blames the memory
    return memory;
}

static void introduce_launch(void) {
    if (!launch.is_recorded) record_launch(launch.index, &launch.shape);
    launch.is_recorded = true;
}

static void keep(Block *block) {
    if (block->is_kept) return;
    introduce_launch();
    record_mark(block->number, "start");
    block->is_kept = true;
}

static void cut(Block *block) {
    if (!block->is_cut) record_mark(block->number, "cut");
    block->is_cut = true;
}

// Keeps the block, and writes what is held of it.
static void catch_up(Block *block) {
    keep(block);
    for (; block->written < block->seen; block->written++, written_events++) {
        const uint64_t behind = block->seen - block->written;
        const bool is_first = block->written < block->first_count;
        if (behind > LATEST_EVENTS && (!is_first || written_events >= FAULTY_EVENTS)) {
            block->written = block->seen - LATEST_EVENTS;
            record_mark(block->number, "gap");
        }
        record_event(block->number, block->written < block->first_count
                                        ? &block->first[block->written]
                                        : &block->latest[block->written % LATEST_EVENTS]);
    }
    block->is_cut = false;
}

static bool is_usual(uint64_t number) {
    if (wanted.launch >= 0 && launch.index != (uint64_t)wanted.launch) return false;
    if (wanted.block >= 0 ? number != (uint64_t)wanted.block
                          : number >= FIRST_BLOCKS && number != launch.block_count - 1)
        return false;
    if (written_events < PLAIN_EVENTS && (wanted.launch >= 0 || launch.index < FIRST_LAUNCHES))
        return true;
    if (!is_full) record_mark(number, "full");
    is_full = true;
    return false;
}

static Block *running_block(uint64_t number) {
    Block **link = &launch.running;
    while (*link && (*link)->number != number) link = &(*link)->next;
    Block *block = *link;
    if (block) {
        *link = block->next;
    } else {
        block = must(calloc(1, sizeof *block));
        block->number = number;
        if (is_usual(number)) keep(block);
    }
    block->next = launch.running;
    return launch.running = block;
}

static void drop_first_block(void) {
    Block *block = launch.running;
    launch.running = block->next;
    held_events -= block->first_count;
    free(block->first);
    free(block->latest);
    free(block);
}

static Event *next_event(Block *block) {
    const uint64_t index = block->seen++;
    if (index > block->first_count || index == FIRST_EVENTS || held_events >= HELD_EVENTS) {
        if (!block->latest) block->latest = must(calloc(LATEST_EVENTS, sizeof(Event)));
        return &block->latest[index % LATEST_EVENTS];
    }
    if (index == block->first_capacity) {
        block->first_capacity = index ? 2 * index : 16;
        block->first = must(reallocarray(block->first, block->first_capacity, sizeof(Event)));
    }
    held_events++;
    return &block->first[block->first_count++];
}

static void pass_on(Block *block) {
    if (!block->is_kept) return;
    if (block->seen == block->first_count && !block->is_cut && written_events < FAULTY_EVENTS)
        catch_up(block);
    else
        cut(block);
}

static bool writes_wanted_item(const SimAccess *access) {
    if (wanted.item < 0 || access->space != SIM_GLOBAL || access->action == SIM_READ) return false;
    const int64_t item_bytes = (int64_t)access->array_bytes / wanted.items;
    if (item_bytes * wanted.items != (int64_t)access->array_bytes) return false;
    for (unsigned lane = 0; lane < 32; lane++) {
        const int64_t within = wanted.item * item_bytes - access->offset[lane];
        if (access->lanes >> lane & 1 && within >= 0 && within < access->width) return true;
    }
    return false;
}

// With -G, nvcc keeps constants such as an empty functor in global memory, under a mangled name.
static bool is_compilers_own(const SimAccess *access) {
    return access->space == SIM_GLOBAL && access->action == SIM_READ && !access->stray_lanes &&
           (strncmp(access->array, "_Z", 2) == 0 || strncmp(access->array, "__const", 7) == 0);
}

static void on_access(uint64_t number, const SimAccess *access) {
    if (is_compilers_own(access)) return;
    Block *block = running_block(number);
    Event *event = next_event(block);
    event->is_barrier = false;
    event->access = *access;
    *stpncpy(event->array, access->array, sizeof event->array - 1) = '\0';

    const bool is_wrong = writes_wanted_item(access) && wrong_writes++ < MOST_FAULTS;
    const bool is_choosy = wanted.launch >= 0 || wanted.block >= 0;
    if (is_wrong || (access->conflicts && !has_conflict && !is_choosy))
        catch_up(block);
    else
        pass_on(block);
    if (is_wrong) record_mark(number, "wrong");
    has_conflict |= access->conflicts > 0;
}

static void on_barrier(uint64_t number, const char *file, int line) {
    Block *block = running_block(number);
    *next_event(block) = (Event){.is_barrier = true, .access = {.file = file, .line = line}};
    pass_on(block);
}

// A program that launches a faulty kernel again and again has one fault.
static bool is_new(const Finding *finding) {
    static struct {
        FindingKind kind;
        SourceLine where;
    } known[MOST_FAULTS];
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (known[i].kind == finding->kind && known[i].where.line == finding->where.line &&
            strcmp(known[i].where.file, finding->where.file) == 0)
            return false;
    if (count == MOST_FAULTS) return false;
    known[count].kind = finding->kind;
    known[count++].where = finding->where;
    return true;
}

static void on_finding(uint64_t number, const Finding *finding) {
    if (!is_new(finding)) return;
    catch_up(running_block(number));
    record_fault(number, finding);
}

static void on_block_end(uint64_t number) {
    if (running_block(number)->is_kept) record_mark(number, "end");
    drop_first_block();
}

static void on_launch(const SimLaunch *shape) {
    while (launch.running) drop_first_block();
    launch.index = launch_count++;
    launch.block_count = (uint64_t)shape->grid[0] * shape->grid[1] * shape->grid[2];
    launch.shape = *shape;
    snprintf(launch.kernel, sizeof launch.kernel, "%s", shape->kernel);
    launch.shape.kernel = launch.kernel;
    launch.is_recorded = false;
}

// Endless host code would never let the page be written. A long run looks the same from here, so
// this is no verdict. The alarm is for a signal that came inside malloc.
static void on_time_limit(int number) {
    (void)number;
    alarm(20);
    const SourceLine where = sim_interrupted_line();
    Finding finding = finding_new(KIND_TOO_LARGE, &where,
                                  "the trace stops here, after %lld seconds", wanted.seconds);
    finding_help(&finding, "if this is no endless loop, trace a smaller input or raise --seconds");
    finding_print(&finding, stderr);
    const char *path = getenv("SCANLAB_FINDINGS");
    FILE *findings = path ? fopen(path, "a") : NULL;
    if (findings) json_dumpf(finding_to_json(&finding), findings, JSON_COMPACT);
    fflush(NULL);
    _exit(STATUS_UNJUDGED);
}

static long long setting(const char *name) {
    const char *value = getenv(name);
    return value ? strtoll(value, NULL, 10) : -1;
}

__attribute__((constructor)) static void start(void) {
    static const SimObserver observer = {.launch = on_launch,
                                         .access = on_access,
                                         .barrier = on_barrier,
                                         .finding = on_finding,
                                         .block_end = on_block_end};
    const char *path = getenv(TRACE_FILE);
    if (!path || !records_open(path)) return;
    wanted.launch = setting(TRACE_LAUNCH);
    wanted.block = setting(TRACE_BLOCK);
    wanted.items = setting(TRACE_ITEMS);
    wanted.item = wanted.items > 0 ? setting(TRACE_ITEM) : -1;
    wanted.seconds = setting(TRACE_SECONDS);
    sim_set_observer(&observer);
    if (wanted.seconds <= 0) return;
    signal(SIGVTALRM, on_time_limit);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = wanted.seconds}, NULL);
}
