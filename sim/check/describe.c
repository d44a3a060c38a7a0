// Names threads, blocks, arrays and items as the student's source does.
#include "check/check.h"

#include <inttypes.h>
#include <string.h>

// A kernel that is all library code has no line but its launch.
SourceLine place_of(const Launch *launch, LineId line) {
    return line != NO_LINE ? line_source(line) : host_line(&launch->running.operation.trace);
}

Text position_name(dim3 extent, uint32_t index) {
    const uint32_t x = index % extent.x, y = index / extent.x % extent.y;
    if (extent.z > 1) return text_of("(%u, %u, %u)", x, y, index / extent.x / extent.y);
    return extent.y > 1 ? text_of("(%u, %u)", x, y) : text_of("%u", x);
}

Text thread_name(const Warp *warp, unsigned lane) {
    return text_of("thread %s",
                   position_name(warp->block->launch->block, thread_of(warp, lane)).text);
}

Text lanes_name(Lanes lanes) {
    const unsigned first = first_lane(lanes), count = lane_count(lanes);
    if (count == 1) return text_of("lane %u", first);
    if (lanes >> first == ALL_LANES >> (WARP_SIZE - count))
        return text_of("lanes %u to %u", first, first + count - 1);
    return text_of("lane %u and %u more", first, count - 1);
}

Text shared_array_name(const Kernel *kernel, size_t slot) {
    const Symbol *symbol = kernel->arrays.items[slot].symbol;
    return symbol ? source_name(symbol->name->text) : text_of("shared");
}

// The kernel's own name for an array is that of the parameter that points to its start.
static Text parameter_name(const Launch *launch, const Region *region) {
    const Function *entry = launch->kernel->entry;
    for (unsigned i = 0; i < entry->parameters.count; i++) {
        const Symbol *parameter = entry->parameters.items[i];
        if (parameter->type == TYPE_B8 || parameter->bytes != sizeof region->base ||
            memcmp(launch->parameters + parameter->index, &region->base, sizeof region->base) != 0)
            continue;
        const SourceLine definition = line_source(entry->line);
        return argument_name(&definition, launch->kernel->name.text, i);
    }
    return (Text){""};
}

Text array_name(const Launch *launch, const Region *region) {
    if (!region->allocation) return shared_array_name(launch->kernel, region->number);
    Text name = launch ? parameter_name(launch, region) : (Text){""};
    if (!name.text[0]) name = allocation_name(region->allocation);
    return name.text[0] ? name : text_of("array");
}

Text item_name(Text array, int64_t offset, unsigned bytes) {
    return text_of("%s[%" PRId64 "]", array.text, offset / (int64_t)bytes);
}

const char *action_verb(SimAction action) {
    return action == SIM_READ ? "reads" : action == SIM_WRITE ? "writes" : "atomically updates";
}

static Text extent_name(dim3 extent) {
    if (extent.z > 1) return text_of("(%u, %u, %u)", extent.x, extent.y, extent.z);
    return extent.y > 1 ? text_of("(%u, %u)", extent.x, extent.y) : text_of("%u", extent.x);
}

void note_block(Finding *finding, const Block *block) {
    const Launch *launch = block->launch;
    const Text shared =
        launch->dynamic_shared_bytes ? text_of(", %u", launch->dynamic_shared_bytes) : (Text){""};
    finding_note(finding, NULL, "in block %s of %s<<<%s, %s%s>>>",
                 position_name(launch->grid, block->number).text, launch->kernel->name.text,
                 extent_name(launch->grid).text, extent_name(launch->block).text, shared.text);
}
