// expect: clean
// Copying a struct copies its unwritten padding and an unused member, which nothing then uses.
#include "../program.cuh"

struct __align__(16) Particle {
    char tag;
    int unused;
    double mass;
};

__global__ void create(Particle *particles) {
    __shared__ Particle staged[32];
    Particle p;
    p.tag = char(threadIdx.x);
    p.mass = 2.0 * threadIdx.x;
    staged[threadIdx.x] = p;
    __syncthreads();
    particles[threadIdx.x] = staged[31 - threadIdx.x];
}

__global__ void weigh(int *out, const Particle *particles) {
    Particle p = particles[threadIdx.x];
    out[threadIdx.x] = p.tag + int(p.mass);
}

int main() {
    DeviceArray<Particle> particles(32);
    DeviceArray<int> out(32);
    create<<<1, 32>>>(particles);
    weigh<<<1, 32>>>(out, particles);
    report(out.holds([](int i) { return 3 * (31 - i); }));
}
