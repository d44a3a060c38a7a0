// What all of a launch's accesses past the end of one array say together.
#include "check/check.h"

#include <inttypes.h>
#include <string.h>

enum { MANY_LINES = 4 };

void extend_overruns(Launch *launch, uint64_t array, int64_t offset) {
    FOR_EACH(fault, launch->faults) {
        Overrun *overrun = &fault->overrun;
        if (overrun->array == array)
            overrun->furthest = MAX(overrun->furthest, offset / overrun->item_bytes);
    }
}

// A number or a pointer; 0 for a struct.
static uint64_t argument(const Launch *launch, unsigned index) {
    const Symbol *parameter = launch->kernel->entry->parameters.items[index];
    uint64_t value = 0;
    if (parameter->type != TYPE_B8 && parameter->bytes <= sizeof value)
        memcpy(&value, launch->parameters + parameter->index, parameter->bytes);
    return value;
}

// Finds the argument that counts the items from some pointer argument to the furthest access.
static bool find_count(const Launch *launch, const Overrun *overrun, unsigned *count) {
    const size_t arguments = launch->kernel->entry->parameters.count;
    for (unsigned pointer = 0; pointer < arguments; pointer++) {
        const uint64_t start = (argument(launch, pointer) - overrun->array) / overrun->item_bytes;
        if (start >= (uint64_t)overrun->first) continue;
        for (*count = 0; *count < arguments; ++*count)
            if (argument(launch, *count) == (uint64_t)overrun->furthest + 1 - start) return true;
    }
    return false;
}

// Indices that stop right below an argument were guarded, by a count that is not this array's.
// One item too many says nothing: `<=` for `<` does that too.
static void note_reach(const Launch *launch, Fault *fault) {
    const Overrun *overrun = &fault->overrun;
    if (overrun->furthest == overrun->first) return;
    const SourceLine definition = line_source(launch->kernel->entry->line);
    unsigned count = 0;
    const Text name = find_count(launch, overrun, &count)
                          ? argument_name(&definition, launch->kernel->name.text, count)
                          : (Text){""};
    if (!name.text[0]) {
        finding_note(&fault->finding, NULL,
                     "the launch's indices into this array go up to %" PRId64, overrun->furthest);
        return;
    }
    const SourceLine launched = place_of(launch, NO_LINE);
    finding_note(&fault->finding, &launched,
                 "this launch passes %s = %" PRIu64 ", and the stray accesses end right there",
                 name.text, argument(launch, count));
    finding_help(&fault->finding,
                 "the kernel keeps below `%s`, but this array has fewer items. Follow `%s` back "
                 "through each call: is it this array's count? And is the array's size in bytes?",
                 name.text, name.text);
}

bool speaks_for_overruns(const Launch *launch, Fault *fault) {
    if (!fault->overrun.array) return true;
    const Fault *first = NULL;
    unsigned lines = 0;
    FOR_EACH(other, launch->faults) {
        if (other->overrun.array == fault->overrun.array && lines++ == 0) first = other;
    }
    if (fault != first) return lines < MANY_LINES;
    note_reach(launch, fault);
    if (lines >= MANY_LINES)
        finding_note(&fault->finding, NULL,
                     "%u other lines of code go past the end of this array too", lines - 1);
    return true;
}
