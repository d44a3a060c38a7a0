// expect: clean
// One lane divides by zero and never uses the result. Dividing a float by zero is well defined.
#include "../program.cuh"

__global__ void shares(int *out, const int *parts) {
    int count = parts[threadIdx.x];
    int narrow = 60 / count;
    long long wide = 60LL % count;
    float ratio = 60.0f / count;
    out[threadIdx.x] = count > 0 ? narrow + wide : -isinf(ratio);
}

int main() {
    DeviceArray<int> parts(6, index_itself), out(6);
    shares<<<1, 6>>>(out, parts);
    report(out.holds([](int i) { return i ? 60 / i : -1; }));
}
