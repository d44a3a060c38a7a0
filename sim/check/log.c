#include "check/log.h"

#include "memory/heap.h"

#include <stdlib.h>

// A program that never synchronises still has bounded memory: what lies this far back is
// forgotten, and can no longer be seen to race with another stream.
enum { KEPT_CHUNKS = 1 << 14, KEPT_OPERATIONS = 1 << 14 };

Record *record_chunks[CHUNKS];
static atomic_uint next_chunk = 1;
static uint32_t first_chunk = 1;

static LIST(Operation) operations;
static uint32_t first_operation = 1;
static StreamClock issued;

static Stamp chunk_stamp(uint32_t chunk) { return chunk << (CHUNK_BITS + LANE_BITS); }

Stamp log_floor(void) { return chunk_stamp(first_chunk); }

Stamp log_record(Stamp last, const Record *record) {
    Stamp stamp = last + (1 << LANE_BITS);
    if (!last || stamp % chunk_stamp(1) == 0) {
        const uint32_t chunk = next_chunk++;
        if (chunk >= CHUNKS - 1) return 0;
        record_chunks[chunk] = NEW(Record, 1 << CHUNK_BITS);
        stamp = chunk_stamp(chunk);
    }
    *global_record(stamp) = *record;
    return stamp;
}

void clock_join(StreamClock *into, const StreamClock *from) {
    for (int s = 0; s < STREAM_SLOTS; s++) into->latest[s] = MAX(into->latest[s], from->latest[s]);
}

bool clock_covers_all(const StreamClock *clock) {
    for (int s = 0; s < STREAM_SLOTS; s++)
        if (issued.latest[s] > clock->latest[s]) return false;
    return true;
}

const Operation *logged_operation(uint32_t number) {
    return &operations.items[number - first_operation];
}

bool comes_before(uint32_t number, const StreamClock *clock) {
    const Operation *operation = logged_operation(number);
    return operation->is_void || number <= clock->latest[operation->stream];
}

void log_forget(void) {
    for (; first_chunk < MIN(next_chunk, CHUNKS - 1); first_chunk++)
        free(record_chunks[first_chunk]);
    first_operation += (uint32_t)operations.count;
    operations.count = 0;
    issued = (StreamClock){0};
    if (first_chunk < CHUNKS / 4) return;

    // Stamps start again, so the old ones have to go.
    FOR_EACH(allocation, *heap_live()) shadow_forget_accesses(&(*allocation)->region);
    next_chunk = first_chunk = 1;
}

static void add_operation(Running *running, StreamClock *clock) {
    Operation *operation = &running->operation;
    operation->number = first_operation + (uint32_t)operations.count;
    operation->first_stamp = chunk_stamp(MIN(next_chunk, CHUNKS - 1));
    PUSH(operations, *operation);
    issued.latest[operation->stream] = clock->latest[operation->stream] = operation->number;
}

void log_begin(Running *running, StreamClock *clock) {
    if (next_chunk - first_chunk > KEPT_CHUNKS || operations.count > KEPT_OPERATIONS) log_forget();
    running->after = *clock;
    running->floor = UINT32_MAX;
    for (int s = 0; s < STREAM_SLOTS; s++) {
        if (issued.latest[s] <= clock->latest[s]) continue;
        const uint32_t first_unknown = MAX(clock->latest[s] + 1, first_operation);
        running->floor = MIN(running->floor, logged_operation(first_unknown)->first_stamp);
    }
    add_operation(running, clock);
    running->floor = MIN(running->floor, running->operation.first_stamp);
}

void log_split(Running *running, StreamClock *clock, bool take_back) {
    operations.items[operations.count - 1].is_void = take_back;
    add_operation(running, clock);
}
