// expect: clean
// Recursion, function pointers, virtual calls, lambdas, a switch and structs passed by value.
#include "../program.cuh"

struct Span {
    int items[5];
    char count;
};

struct Shape {
    __device__ virtual int area() const = 0;
};

struct Square : Shape {
    int side;
    __device__ explicit Square(int side) : side(side) {}
    __device__ int area() const override { return side * side; }
};

struct Point : Shape {
    __device__ int area() const override { return 0; }
};

__host__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int twice(int n) { return 2 * n; }
__device__ int (*const steps[])(int) = {fibonacci, twice};

__device__ __noinline__ Span shifted(Span span, int by) {
    for (int &item : span.items) item += by;
    return span;
}

__host__ __device__ int bonus(int n) {
    switch (n % 7) {
    case 0: return 11;
    case 1: n += 3; [[fallthrough]];
    case 2: return n * 5;
    case 3: return -n;
    case 5: return n / 2;
    default: return 1;
    }
}

__global__ void mix(int *out, Span span) {
    int t = threadIdx.x;
    Square square(t);
    Point point;
    const Shape *shape = t % 3 ? static_cast<Shape *>(&square) : &point;
    auto pick = [&](int by) { return shifted(span, by).items[t % span.count]; };
    out[t] = steps[t % 2](t % 8) + shape->area() + pick(100) + bonus(t);
}

int main() {
    DeviceArray<int> out(40);
    mix<<<1, 40>>>(out, Span{{0, 1, 2, 3, 4}, 5});
    report(out.holds([](int t) {
        int step = t % 2 ? 2 * (t % 8) : fibonacci(t % 8);
        return step + (t % 3 ? t * t : 0) + 100 + t % 5 + bonus(t);
    }));
}
