// expect: warp-mask
// A struct is shuffled word by word through memcpy, from a lane that has left.
#include "../program.cuh"

struct Span {
    int from, to;
};

__device__ Span from_next_lane(Span span, unsigned mask) {
    int words[2];
    memcpy(words, &span, sizeof span);
    for (int &word : words) word = __shfl_down_sync(mask, word, 1);  // FAULT
    memcpy(&span, words, sizeof span);
    return span;
}

__global__ void next_lengths(int *out, int n) {
    int t = threadIdx.x;
    if (t >= n) return;
    Span next = from_next_lane({t, 2 * t}, (1u << n) - 1);
#ifdef FIXED
    if (t + 1 == n) next = {0, n};
#endif
    out[t] = next.to - next.from;
}

int main() {
    DeviceArray<int> out(20);
    next_lengths<<<1, 32>>>(out, 20);
    report(out.holds([](int i) { return i + 1; }));
}
