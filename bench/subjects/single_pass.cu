// Stage 5. The stage's headers follow this file.
#include "../bench.h"
#include "cuda_check.h"
#include "int_sum.cuh"
#include "single_pass.h"

#include <memory>

Call subject(const Work &work, Arrays arrays) {
    size_t n = work.items();
    ScanWorkspace workspace = {NULL, scan_workspace_bytes<int>(n)};
    cudaError_t error = cudaMalloc(&workspace.memory, workspace.bytes);
    if (error != cudaSuccess) return failing(error);
    std::shared_ptr<void> owner(workspace.memory, cudaFree);
    CUDA_CHECK(cudaMemset(workspace.memory, 0, workspace.bytes));
    return [owner, arrays, n, workspace] {
        return scan_single_pass((int *)arrays.out, (const int *)arrays.in, n, BenchSum(),
                                ScanMode{false, false}, workspace, 0);
    };
}
