// Device arrays for a trial: poisoned, fenced where nothing else would catch a stray write.
#include "backend.h"

#include <string.h>

enum { FENCE_BYTE = 0xfe };

static size_t fence_bytes(void) { return backend_is_gpu && !session.is_under_sanitizer ? 8192 : 0; }

static DeviceArray allocate(const char *name, size_t bytes) {
    const size_t fence = fence_bytes();
    void *base;
    expect_cuda(cudaMalloc(&base, bytes + 2 * fence), "allocate its arrays");
    if (fence) expect_cuda(cudaMemset(base, FENCE_BYTE, bytes + 2 * fence), "fence its arrays");
    return (DeviceArray){name, fence ? (char *)base + fence : base, bytes};
}

DeviceArray device_input(const char *name, const void *contents, size_t bytes) {
    const DeviceArray array = allocate(name, bytes);
    expect_cuda(cudaMemcpy(array.data, contents, bytes, cudaMemcpyHostToDevice), "copy its input");
    backend_describe_array(&array, false);
    return array;
}

DeviceArray device_output(const char *name, size_t bytes) {
    const DeviceArray array = allocate(name, bytes);
    expect_cuda(cudaMemset(array.data, POISON_BYTE, bytes), "poison its output");
    backend_describe_array(&array, true);
    return array;
}

static void check_fence(const unsigned char *fence, const char *side, const char *name) {
    for (size_t i = 0; i < fence_bytes(); i++) {
        if (fence[i] == FENCE_BYTE) continue;
        const SourceLine where = source_line(session.source, 0);
        fail_trial(
            finding_new(KIND_GLOBAL_OUT_OF_BOUNDS, &where, "a kernel writes %s `%s`", side, name),
            NULL);
    }
}

void *device_take(DeviceArray array) {
    const size_t fence = fence_bytes(), whole = array.bytes + 2 * fence;
    void *base = fence ? (char *)array.data - fence : array.data;
    unsigned char *copy = text_allocate(whole);
    if (cudaMemcpy(copy, base, whole, cudaMemcpyDeviceToHost) != cudaSuccess ||
        cudaFree(base) != cudaSuccess) {
        const SourceLine where = stage_line("cudaFree");
        fail_trial(finding_new(KIND_INVALID_FREE, &where,
                               "`%s` belongs to the caller, but is gone after the call",
                               array.name),
                   NULL);
    }
    check_fence(copy, "before the start of", array.name);
    check_fence(copy + fence + array.bytes, "past the end of", array.name);
    return copy + fence;
}

void device_take_unchanged(DeviceArray array, const void *contents, size_t item_bytes) {
    expect_unchanged(array.name, device_take(array), contents, array.bytes, item_bytes);
}

void expect_unchanged(const char *name, const void *copy, const void *contents, size_t bytes,
                      size_t item_bytes) {
    const char *now = copy, *before = contents;
    if (memcmp(now, before, bytes) == 0) return;
    size_t byte = 0;
    while (now[byte] == before[byte]) byte++;
    const SourceLine where = source_line(session.source, 0);
    fail_trial(finding_new(KIND_INPUT_MODIFIED, &where,
                           "%s[%zu] has changed, but the input must be left as it was", name,
                           byte / item_bytes),
               NULL);
}
