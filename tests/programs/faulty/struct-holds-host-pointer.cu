// expect: host-pointer
// Copying a struct to the device does not copy what it points to.
#include "../program.cuh"

struct Polynomial {
    int degree;
    const int *coefficients;
};

__global__ void evaluate(int *values, const Polynomial *p) {
    int value = 0;
    for (int k = p->degree; k >= 0; k--) value = value * threadIdx.x + p->coefficients[k];  // FAULT
    values[threadIdx.x] = value;
}

int main() {
#ifdef FIXED
    DeviceArray<int> coefficients(3, index_itself);
#else
    int coefficients[] = {0, 1, 2};
#endif
    DeviceArray<Polynomial> p(1, [&](int) { return Polynomial{2, coefficients}; });
    DeviceArray<int> values(8);
    evaluate<<<1, 8>>>(values, p);
    report(values.holds([](int x) { return 2 * x * x + x; }));
}
