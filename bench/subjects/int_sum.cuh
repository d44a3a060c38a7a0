// The operator with which the templates of stages 4 and 5 are timed.
#pragma once

struct BenchSum {
    __device__ int identity() const { return 0; }
    __device__ int operator()(int earlier, int later) const { return earlier + later; }
};
