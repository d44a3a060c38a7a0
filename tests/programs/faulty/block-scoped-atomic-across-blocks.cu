// expect: global-race
// atomicAdd_block is atomic only among the threads of one block.
#include "../program.cuh"

__global__ void count(unsigned *visits) {
#ifdef FIXED
    atomicAdd(visits, 1);
#else
    atomicAdd_block(visits, 1);  // FAULT
#endif
}

int main() {
    DeviceArray<unsigned> visits(1, always(0));
    count<<<6, 50>>>(visits);
    report(visits.holds(always(300)));
}
