// expect: global-race
// Each block passes its running total to the next. Both arrays are volatile, but nothing fences.
#include "../program.cuh"

__global__ void chain(volatile int *totals, volatile int *ready, int *ticket) {
    const int tile = atomicAdd(ticket, 1);
    int before = 0;
    if (tile > 0) {
        while (!ready[tile - 1]) {
        }
        before = totals[tile - 1];  // FAULT
    }
    totals[tile] = before + 1;
#ifdef FIXED
    __threadfence();
#endif
    ready[tile] = 1;
}

int main() {
    const auto zero = [](int) { return 0; };
    DeviceArray<int> totals(40, zero), ready(40, zero), ticket(1, zero);
    chain<<<40, 1>>>(totals, ready, ticket);
    report(totals.holds([](int i) { return i + 1; }));
}
