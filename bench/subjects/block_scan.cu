// Stage 4: a block for each row, and a thread for each item. The stage's header follows this file.
#include "../bench.h"
#include "block_scan.h"
#include "int_sum.cuh"

static __global__ void bench_block_scan(int *out, const int *in) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    int total;
    out[i] = block_scan_exclusive(in[i], BenchSum(), &total);
}

Call subject(const Work &work, Arrays arrays) {
    ScanShape shape = work.shape;
    return [=] {
        bench_block_scan<<<shape.rows, shape.width>>>((int *)arrays.out, (const int *)arrays.in);
        return cudaGetLastError();
    };
}
