// Compiled to PTX as the fuzzers' starting point. It never runs: it only has to use much of PTX in
// few lines.
#include <cassert>
#include <cstdio>

struct Pair {
    char tag;
    double value;
};

__constant__ short weights[3] = {1, -2, 3};
__device__ int table[4] = {5};
__device__ int *cursor = &table[1];
__managed__ Pair best = {'a', 0.5};

__device__ __noinline__ Pair scaled(Pair pair, int by) {
    return by ? scaled({pair.tag, pair.value * weights[by % 3]}, by - 1) : pair;
}

__device__ Pair (*chosen)(Pair, int) = scaled;

__global__ void __launch_bounds__(64) calls(Pair *out, Pair first, int n) {
    int digits[5] = {};
    for (int i = 0; i < n; i++) digits[i % 5] += *cursor >> i;
    *out = chosen(first, digits[n]);
    assert(n > 0);
    printf("%d %f\n", n, best.value);
}

__global__ void together(int4 *data, volatile unsigned *flag) {
    __shared__ int4 tile[32];
    extern __shared__ unsigned long long words[];
    tile[threadIdx.x] = data[blockIdx.y];
    int sum = __syncthreads_count(tile[0].x < 0);
    sum += __shfl_up_sync(~0u, sum, 1) + __ballot_sync(__activemask(), sum);
    while (!*flag) __threadfence();
    atomicCAS(words, sum, __float2ull_rz(sqrtf(sum) / 3));
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; @!p bra done;"
                 "cp.async.ca.shared.global [%0], [%1], 4, p; cp.async.wait_all; done: }"
                 :
                 : "r"(sum), "l"(data), "r"(*flag));
}
