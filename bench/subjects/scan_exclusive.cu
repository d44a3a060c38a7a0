// Stages 1 to 3.
//
// Their function allocates its own scratch, which would take longer than most scans. So the program
// is linked with --wrap=cudaMalloc and --wrap=cudaFree, and what the stage frees is kept for its
// next call. That is safe because all its work is on one stream.
#include "../bench.h"
#include "scan.h"

struct Block {
    void *memory;
    size_t bytes;
    bool in_use;
};

static std::vector<Block> blocks;
static bool in_stage;

extern "C" {
cudaError_t __real_cudaMalloc(void **memory, size_t bytes);
cudaError_t __real_cudaFree(void *memory);

cudaError_t __wrap_cudaMalloc(void **memory, size_t bytes) {
    for (Block &block : blocks) {
        if (!in_stage || block.in_use || block.bytes != bytes) continue;
        block.in_use = true;
        *memory = block.memory;
        return cudaSuccess;
    }
    cudaError_t error = __real_cudaMalloc(memory, bytes);
    if (in_stage && error == cudaSuccess) blocks.push_back({*memory, bytes, true});
    return error;
}

cudaError_t __wrap_cudaFree(void *memory) {
    for (Block &block : blocks) {
        if (block.memory != memory) continue;
        block.in_use = false;
        return cudaSuccess;
    }
    return __real_cudaFree(memory);
}
}

Call subject(const Work &work, Arrays arrays) {
    size_t n = work.items();
    return [=] {
        in_stage = true;
        cudaError_t error = scan_exclusive((int *)arrays.out, (const int *)arrays.in, n);
        in_stage = false;
        return error;
    };
}
