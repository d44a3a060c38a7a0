// Small programs to trace. The first argument picks one.
#include <stdlib.h>
#include <string.h>

__global__ void stray_in_block_6(int *out) {
    __shared__ int tile[32];
    const int t = threadIdx.x;
    tile[t] = t;
    __syncthreads();
    out[32 * blockIdx.x + t] = blockIdx.x == 6 ? tile[t - 1] : tile[t];
}

// The read before the atomic is for the write after it.
__global__ void take_a_ticket(int *out) {
    const int before = out[1];
    atomicAdd(&out[0], 1);
    out[2] = before;
}

__global__ void long_loop(int *out, int rounds, int reach) {
    __shared__ int tile[32];
    for (int round = 0; round < rounds; round++) {
        tile[threadIdx.x] = round;
        __syncthreads();
    }
    out[threadIdx.x] = tile[threadIdx.x + reach];
}

// Each lane writes in a stretch of its own, so that none race.
__global__ void random_banks(unsigned seed) {
    __shared__ int words[32 * 32];
    __shared__ long long pairs[32 * 32];
    __shared__ int4 quads[32 * 32];
    unsigned state = seed + threadIdx.x;
    for (int round = 0; round < 40; round++) {
        state = state * 1664525 + 1013904223;
        const unsigned slot = 32 * threadIdx.x + (state >> 16) % (1 + round % 32);
        words[slot] = round;
        pairs[slot] = round;
        asm volatile("st.shared.v4.u32 [%0], {%1, %1, %1, %1};" ::"r"(
                         (unsigned)__cvta_generic_to_shared(&quads[slot])),
                     "r"(round));
    }
}

int main(int, char **argv) {
    int *out;
    cudaMalloc(&out, 320 * sizeof(int));
    if (strcmp(argv[1], "stray") == 0) {
        cudaMemset(out, 1, 8);
        take_a_ticket<<<1, 1>>>(out);
        stray_in_block_6<<<10, 32>>>(out);
    }
    if (strcmp(argv[1], "banks") == 0) random_banks<<<1, 32>>>(atoi(argv[2]));
    if (strcmp(argv[1], "long") == 0) {
        for (int launch = 0; launch < 40; launch++) long_loop<<<1, 32>>>(out, 1, 0);
        long_loop<<<1, 32>>>(out, 50000, 1);
    }
    for (volatile bool is_endless = strcmp(argv[1], "endless") == 0; is_endless;) continue;
    return cudaFree(out);
}
