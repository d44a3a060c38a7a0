// Gaps hold poison and count as never written, so the simulator names the line that uses one.
#include "buffers.h"

#include "backend.h"

#include <string.h>

static size_t row_bytes(const Buffer *b) { return (b->padding ? b->width : b->n) * b->item_bytes; }
static size_t gap_bytes(const Buffer *b) { return b->padding * b->item_bytes; }
static size_t rows(const Buffer *b) { return b->n == 0 ? 0 : b->padding ? b->n / b->width : 1; }

static size_t row_start(const Buffer *b, size_t row) {
    return b->skew_bytes + row * (row_bytes(b) + gap_bytes(b));
}

// The last row has no padding after it.
static size_t whole_bytes(const Buffer *b) {
    return b->n == 0 ? 0 : row_start(b, rows(b)) - gap_bytes(b);
}

static const Byte *image_of(const Buffer *b) {
    Byte *image = memset(text_allocate(whole_bytes(b)), POISON_BYTE, whole_bytes(b));
    for (size_t row = 0; b->before && row < rows(b); row++)
        memcpy(image + row_start(b, row), b->before + row * row_bytes(b), row_bytes(b));
    return image;
}

static void mark_unwritten(const Buffer *b, size_t start, size_t bytes) {
    if (bytes > 0)
        backend_describe_array(&(DeviceArray){b->name, (Byte *)b->device.data + start, bytes},
                               true);
}

static void finish_upload(Buffer *b) {
    b->data = b->n == 0 ? NULL : (Byte *)b->device.data + b->skew_bytes;
    if (b->n == 0) return;
    mark_unwritten(b, 0, b->before ? b->skew_bytes : whole_bytes(b));
    for (size_t row = 1; b->before && row < rows(b); row++)
        mark_unwritten(b, row_start(b, row) - gap_bytes(b), gap_bytes(b));
}

void buffers_upload(Buffers *buffers) {
    for (Buffer *b = buffers->at; b < buffers->at + buffers->count; b++) {
        b->device = device_input(b->name, image_of(b), whole_bytes(b));
        finish_upload(b);
    }
}

void buffers_refill(Buffers *buffers, const Buffers *from) {
    for (int i = 0; i < buffers->count; i++) {
        Buffer *b = &buffers->at[i];
        b->device = from->at[i].device;
        expect_cuda(cudaMemcpy(b->device.data, image_of(b), whole_bytes(b), cudaMemcpyHostToDevice),
                    "copy its input");
        finish_upload(b);
    }
}

// The first byte that is not poison, or `bytes`.
static size_t first_written(const Byte *start, size_t bytes) {
    size_t i = 0;
    while (i < bytes && start[i] == POISON_BYTE) i++;
    return i;
}

static void unpack(Buffer *b, const Byte *image) {
    const SourceLine where = source_line(session.source, 0);
    if (b->n > 0 && first_written(image, b->skew_bytes) < b->skew_bytes)
        fail_trial(finding_new(KIND_GLOBAL_OUT_OF_BOUNDS, &where,
                               "a kernel writes before the start of `%s`", b->name),
                   "needs skew");
    Byte *items = text_allocate(b->n * b->item_bytes);
    for (size_t row = 0; row < rows(b); row++) {
        const Byte *start = image + row_start(b, row);
        memcpy(items + row * row_bytes(b), start, row_bytes(b));
        const size_t gap = row + 1 < rows(b) ? gap_bytes(b) : 0;
        const size_t written = first_written(start + row_bytes(b), gap);
        if (written < gap)
            fail_trial(finding_new(KIND_PADDING_WRITTEN, &where,
                                   "item %zu of row %zu of `%s` is written, but the width is %zu",
                                   b->width + written / b->item_bytes, row, b->name, b->width),
                       NULL);
    }
    b->after = items;
    if (b->is_read_only)
        expect_unchanged(b->name, items, b->before, b->n * b->item_bytes, b->item_bytes);
}

void buffers_read(Buffers *buffers) {
    for (Buffer *b = buffers->at; b < buffers->at + buffers->count; b++) {
        Byte *image = text_allocate(whole_bytes(b));
        expect_cuda(cudaMemcpy(image, b->device.data, whole_bytes(b), cudaMemcpyDeviceToHost),
                    "read its arrays");
        unpack(b, image);
    }
}

void buffers_take(Buffers *buffers) {
    for (Buffer *b = buffers->at; b < buffers->at + buffers->count; b++)
        unpack(b, device_take(b->device));
}

bool buffers_are_untouched(const Buffers *buffers) {
    for (const Buffer *b = buffers->at; b < buffers->at + buffers->count; b++) {
        const size_t bytes = b->n * b->item_bytes;
        if (b->before ? memcmp(b->before, b->after, bytes) != 0
                      : first_written(b->after, bytes) < bytes)
            return false;
    }
    return true;
}
