// expect: use-after-free
// The swap of two buffers loses one, so the other is freed twice.
#include "../program.cuh"

int main() {
    float *front, *back;
    cudaMalloc(&front, 256);
    cudaMalloc(&back, 256);
#ifdef FIXED
    float *old_front = front;
    front = back;
    back = old_front;
#else
    front = back;
    back = front;
#endif
    cudaFree(front);
    report(cudaFree(back) == cudaSuccess);  // FAULT
}
