// expect: global-out-of-bounds
// The last float4 starts inside the array and ends outside it.
#include "../program.cuh"

__global__ void total(float *sum, const float *values, int n) {
    int i = 4 * thread_in_grid();
    float mine = 0;
#ifdef FIXED
    bool whole = i + 4 <= n;
#else
    bool whole = i < n;
#endif
    if (whole) {
        float4 v = *reinterpret_cast<const float4 *>(values + i);  // FAULT
        mine = v.x + v.y + v.z + v.w;
    } else {
        for (; i < n; i++) mine += values[i];
    }
    atomicAdd(sum, mine);
}

int main() {
    DeviceArray<float> values(250, always(2)), sum(1, always(0));
    total<<<2, 32>>>(sum, values, 250);
    report(sum.holds(always(500)));
}
