// Races between a copy or memset and work in other streams.
#include "check/check.h"

// Returns the access in a cell that a copy races with, if there is one.
static const Record *unordered_with_copy(const Running *running, const Shadow *shadow, size_t cell,
                                         SimAction action) {
    const Stamp stamps[] = {shadow->write[cell], shadow->other[0][cell], shadow->other[1][cell]};
    for (size_t s = 0; s < COUNT_OF(stamps); s++) {
        if (stamps[s] < running->floor) continue;
        const Record *earlier = global_record(stamps[s]);
        if ((action != SIM_READ || earlier->action != SIM_READ) &&
            earlier->operation != running->operation.number &&
            !comes_before(earlier->operation, &running->after))
            return earlier;
    }
    return NULL;
}

void check_copy_races(const Running *running, Region *region, size_t offset, size_t bytes,
                      SimAction action, Stamp *stamp) {
    const bool may_race = running->floor < running->operation.first_stamp;
    if (!may_race && !stamp) return;
    shadow_fit(region, offset, bytes);
    const Shadow *shadow = &region->shadow;
    const size_t first = offset >> shadow->shift, end = ((offset + bytes - 1) >> shadow->shift) + 1;
    for (size_t cell = first; may_race && cell < end; cell++) {
        const Record *earlier = unordered_with_copy(running, shadow, cell, action);
        if (!earlier) continue;
        report_copy_race(running, region, cell << shadow->shift, action, earlier);
        break;
    }
    if (!stamp) return;
    if (!*stamp || global_record(*stamp)->action != action)
        *stamp = log_record(
            *stamp, &(Record){.operation = running->operation.number, .action = (uint8_t)action});
    for (size_t cell = first; cell < end; cell++) {
        if (action == SIM_WRITE)
            shadow->write[cell] = *stamp;
        else
            shadow->other[shadow->other[0][cell] >= running->floor][cell] = *stamp;
    }
}
