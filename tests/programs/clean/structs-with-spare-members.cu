// expect: clean
// Structs of every shape go to and from global memory with members that nothing has set.
#include "../program.cuh"

struct Generator {
    unsigned state;
    bool has_spare;
    double spare;
    __device__ Generator(unsigned seed) : state(seed), has_spare(false) {}
};

struct Neighbours {
    int count, items[63];
};

__global__ void create(Generator *generators, Neighbours *lists, float4 *points) {
    int i = threadIdx.x;
    generators[i] = Generator(i);
    Neighbours list;
    list.count = 1;
    list.items[0] = i;
    lists[i] = list;
    points[i].x = i;
}

__global__ void advance(int *out, Generator *generators, const Neighbours *lists, float4 *points) {
    int i = threadIdx.x;
    Generator generator = generators[i];
    Neighbours list = lists[i];
    float4 point = points[i];
    out[i] = generator.state++ + list.items[list.count - 1] + point.x++;
    generators[i] = generator;
    points[i] = point;
}

int main() {
    DeviceArray<Generator> generators(32);
    DeviceArray<Neighbours> lists(32);
    DeviceArray<float4> points(32);
    DeviceArray<int> out(32);
    create<<<1, 32>>>(generators, lists, points);
    for (int step = 0; step < 2; step++) advance<<<1, 32>>>(out, generators, lists, points);
    report(out.holds([](int i) { return 3 * i + 2; }));
}
