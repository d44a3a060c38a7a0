// expect: global-uninitialized
// The struct is stored whole, but one member was never given a value, and a later kernel uses it.
#include "../program.cuh"

struct Body {
    int position, velocity;
};

__global__ void create(Body *bodies) {
    Body body;
    body.position = threadIdx.x;
#ifdef FIXED
    body.velocity = 0;
#endif
    bodies[threadIdx.x] = body;
}

__global__ void move(int *out, const Body *bodies) {
    out[threadIdx.x] = bodies[threadIdx.x].position + bodies[threadIdx.x].velocity;  // FAULT
}

int main() {
    DeviceArray<Body> bodies(32);
    DeviceArray<int> out(32);
    create<<<1, 32>>>(bodies);
    move<<<1, 32>>>(out, bodies);
    report(out.holds(index_itself));
}
