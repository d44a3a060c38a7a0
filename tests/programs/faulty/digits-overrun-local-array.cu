// expect: local-out-of-bounds
// A thread's own array holds four digits, and some numbers have five.
#include "../program.cuh"

__device__ int digit_sum(int number) {
#ifdef FIXED
    int digits[10];
#else
    int digits[4];
#endif
    int count = 0, sum = 0;
    for (; number > 0; number /= 10) digits[count++] = number % 10;  // FAULT
    while (count > 0) sum += digits[--count];
    return sum;
}

__global__ void digit_sums(int *numbers) { numbers[threadIdx.x] = digit_sum(numbers[threadIdx.x]); }

int main() {
    DeviceArray<int> numbers(10, [](int i) { return i * 2000; });
    digit_sums<<<1, 10>>>(numbers);
    report(numbers.holds([](int i) { return 2 * i % 10 + 2 * i / 10; }));
}
