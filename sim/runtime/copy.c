// Copies and memsets: checks each side against its allocation, then moves the bytes.
#include "check/check.h"
#include "runtime/runtime.h"

#include <string.h>

typedef struct {
    const char *role;  // "to" or "from"
    const uint8_t *pointer;
    size_t pitch;
    Allocation *allocation;  // NULL for ordinary host memory
    size_t offset;
} Side;

static Side side_of(const char *role, const uint8_t *pointer, size_t pitch) {
    Allocation *allocation = heap_nearest((uintptr_t)pointer);
    return (Side){role, pointer, pitch, allocation,
                  allocation ? (uintptr_t)pointer - allocation->region.base : 0};
}

static bool is_on_device(const Side *side) { return is_device_address((uintptr_t)side->pointer); }

static cudaError_t check_bounds(const Work *work, const Side *side) {
    const CopyWork *copy = &work->copy;
    const Allocation *allocation = side->allocation;
    size_t bytes;
    if (__builtin_mul_overflow(side->pitch, copy->height - 1, &bytes) ||
        __builtin_add_overflow(bytes, copy->width, &bytes))
        bytes = SIZE_MAX;
    const bool is_ordinary = !allocation && side->pointer && !is_on_device(side);
    const size_t size = allocation    ? allocation->region.size
                        : is_ordinary ? room_on_host_stack(side->pointer)
                                      : 0;
    if (!(allocation && allocation->freed) && side->offset <= size && bytes <= size - side->offset)
        return cudaSuccess;

    const SourceLine where = host_line(&work->trace);
    Finding finding;
    const char *help = "sizes are in bytes: check the count against the allocation's size";
    if (is_ordinary) {
        finding = finding_new(KIND_COPY_BOUNDS, &where,
                              "%s moves %zu bytes %s a local variable of the host that is smaller",
                              copy->name, bytes, side->role);
        help = "pass a pointer as `p`, not `&p`, and check the count against the array's size";
    } else if (!allocation) {
        finding =
            finding_new(KIND_COPY_BOUNDS, &where, "%s is asked to go %s %s", copy->name, side->role,
                        side->pointer ? "an address far from every allocation" : "a null pointer");
        help = "allocate the memory first, and check what the allocation returns";
    } else if (allocation->freed) {
        finding = finding_new(KIND_USE_AFTER_FREE, &where, "%s uses %s, which has been freed",
                              copy->name, array_name(NULL, &allocation->region).text);
        help = "free an array only after the last call that uses it";
    } else {
        finding = finding_new(
            KIND_COPY_BOUNDS, &where, "%s moves %zu bytes %s %s at offset %td, but it has only %zu",
            copy->name, bytes, side->role, array_name(NULL, &allocation->region).text,
            (ptrdiff_t)side->offset, size);
    }
    if (allocation) note_allocation(&finding, allocation);
    return fail_with(&finding, cudaErrorInvalidValue, help);
}

static cudaError_t check_side(const CopyWork *copy, const Side *side, bool wants_device) {
    if (!side->pointer ||
        (wants_device ? side->allocation || is_on_device(side) : !is_on_device(side)))
        return cudaSuccess;
    Finding finding = host_finding(wants_device ? KIND_HOST_POINTER : KIND_DEVICE_POINTER,
                                   "%s is told to go %s the %s, but that pointer is to %s memory",
                                   copy->name, side->role, wants_device ? "device" : "host",
                                   wants_device ? "host" : "device");
    return fail_with(&finding, cudaErrorInvalidValue,
                     copy->is_fill ? "use memset for host memory"
                                   : "the order is (destination, source, bytes, direction)");
}

static cudaError_t check_direction(const CopyWork *copy, enum cudaMemcpyKind kind) {
    if (kind == cudaMemcpyDefault) return cudaSuccess;
    const Side sides[] = {side_of("to", copy->to, 0), side_of("from", copy->from, 0)};
    const bool wanted[] = {kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice,
                           kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice};

    // A host pointer in a device pointer's place is the likelier mistake, so it is named first.
    for (int wants_device = 1; wants_device >= 0; wants_device--)
        for (size_t s = 0; s < COUNT_OF(sides); s++)
            if (wanted[s] == wants_device && check_side(copy, &sides[s], wants_device))
                return cudaErrorInvalidValue;
    return cudaSuccess;
}

// A GPU copies the parts in any order, so this is no memmove.
static void check_overlap(const Work *work, const Side *to, const Side *from) {
    const size_t distance = MAX(to->offset, from->offset) - MIN(to->offset, from->offset);
    if (!is_on_device(to) || to->allocation != from->allocation || !distance ||
        distance >= work->copy.width)
        return;
    const SourceLine where = host_line(&work->trace);
    Finding finding =
        finding_new(KIND_GLOBAL_RACE, &where, "%s writes bytes of %s that it also reads",
                    work->copy.name, array_name(NULL, &to->allocation->region).text);
    finding_help(&finding, "source and destination must not overlap: copy to a second array");
    report(&finding);
}

static uint8_t *row_of(const Side *side, size_t y) {
    uint8_t *start =
        side->allocation ? side->allocation->region.data + side->offset : (uint8_t *)side->pointer;
    return start + y * side->pitch;
}

static void count_bytes(const Work *work, const Side *to, const Side *from) {
    const uint64_t bytes = work->copy.width * work->copy.height;
    if (work->copy.is_fill) {
        harness.totals.bytes_set += bytes;
    } else if (is_on_device(to)) {
        *(is_on_device(from) ? &harness.totals.bytes_within_device
                             : &harness.totals.bytes_to_device) += bytes;
    } else if (is_on_device(from)) {
        harness.totals.bytes_to_host += bytes;
        record_host_transfer(&work->trace);
    }
}

// Copying padding is normal. Copying nothing else is the sign of a kernel that never wrote.
static void warn_if_all_unwritten(const Work *work, const Side *from) {
    const Region *region = &from->allocation->region;
    const size_t bytes = work->copy.width;
    if (has_reporter() || has_reported_error() || work->copy.height > 1 ||
        region_span(region, from->offset, bytes, NEVER_WRITTEN) < bytes)
        return;
    const SourceLine where = host_line(&work->trace);
    Finding finding =
        finding_new(KIND_GLOBAL_UNINITIALIZED, &where,
                    "%s brings %zu bytes of %s to the host, but nothing has written them",
                    work->copy.name, bytes, array_name(NULL, region).text);
    finding.severity = SEVERITY_WARNING;
    note_allocation(&finding, from->allocation);
    finding_help(&finding, "check that a kernel writes this array, and that its launch succeeded");
    report(&finding);
}

static void move_rows(const CopyWork *copy, const Side *to, const Side *from,
                      const Running *running, bool host_waits) {
    Stamp read_stamp = 0, write_stamp = 0;
    for (size_t y = 0; y < copy->height; y++) {
        const size_t to_offset = to->offset + y * to->pitch;
        const size_t from_offset = from->offset + y * from->pitch;
        if (from->allocation)
            check_copy_races(running, &from->allocation->region, from_offset, copy->width, SIM_READ,
                             host_waits ? NULL : &read_stamp);
        if (from->allocation && host_can_reach(from->allocation) && !host_waits)
            guard_upload(from->allocation, from_offset, copy->width);
        if (copy->is_fill)
            memset(row_of(to, y), copy->value, copy->width);
        else
            memmove(row_of(to, y), row_of(from, y), copy->width);
        if (!to->allocation) continue;

        Region *region = &to->allocation->region;
        check_copy_races(running, region, to_offset, copy->width, SIM_WRITE,
                         host_waits ? NULL : &write_stamp);
        if (host_can_reach(to->allocation)) {
            heap_guard(to->allocation, (uint32_t)to_offset, (uint32_t)copy->width);
        } else if (from->allocation) {
            region_copy_marks(region, to_offset, &from->allocation->region, from_offset,
                              copy->width);
            to->allocation->may_hide_data |= from->allocation->may_hide_data;
        } else {
            region_mark(region, to_offset, copy->width, WRITTEN);
        }
    }
}

cudaError_t run_copy(const Work *work, Stream *stream) {
    const CopyWork *copy = &work->copy;
    const Side to = side_of("to", copy->to, copy->to_pitch);
    const Side from = side_of("from", copy->from, copy->from_pitch);
    if (check_bounds(work, &to) || (!copy->is_fill && check_bounds(work, &from)))
        return cudaErrorInvalidValue;

    // The host waits for any copy into memory that is not pinned, and never for one that stays on
    // the device.
    const bool stays = is_on_device(&to) && is_on_device(&from);
    const bool host_waits = !to.allocation || (copy->host_waits && !stays);
    if (device_has_faulted()) return host_waits ? surface_device_fault() : cudaSuccess;
    if (is_on_device(&from) && !is_on_device(&to)) warn_if_all_unwritten(work, &from);

    check_overlap(work, &to, &from);

    Running running = {.operation = {.name = copy->name, .trace = work->trace}};
    stream_begin(stream, &running);
    move_rows(copy, &to, &from, &running, host_waits);
    stream_end(stream);
    count_bytes(work, &to, &from);
    return host_waits ? host_waits_for(&stream->clock) : cudaSuccess;
}

cudaError_t issue_copy(const CopyWork *copy, enum cudaMemcpyKind kind, cudaStream_t stream) {
    ENTER;
    if (kind > cudaMemcpyDefault) return fail(cudaErrorInvalidMemcpyDirection);
    if (!copy->width || !copy->height) return cudaSuccess;
    if (copy->width > copy->to_pitch || (!copy->is_fill && copy->width > copy->from_pitch)) {
        Finding finding =
            host_finding(KIND_COPY_BOUNDS, "%s has rows of %zu bytes, wider than their pitch",
                         copy->name, copy->width);
        return fail_with(&finding,
                         copy->is_fill ? cudaErrorInvalidValue : cudaErrorInvalidPitchValue,
                         "pitches and widths are both in bytes");
    }
    if (check_direction(copy, kind)) return cudaErrorInvalidValue;
    return submit(&(Work){.kind = WORK_COPY, .trace = host_trace(), .copy = *copy}, stream);
}
