// expect: global-race
// A cooperative kernel synchronises its block where it needs the grid.
#include "../program.cuh"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void mirror(int *out, int *stage) {
    cg::grid_group grid = cg::this_grid();
    int i = int(grid.thread_rank());
    stage[i] = i;  // FAULT
#ifdef FIXED
    grid.sync();
#else
    cg::this_thread_block().sync();
#endif
    out[i] = stage[grid.size() - 1 - i];  // FAULT
}

int main() {
    DeviceArray<int> out(256), stage(256, always(0));
    int *pointers[] = {out, stage};
    void *arguments[] = {&pointers[0], &pointers[1]};
    cudaLaunchCooperativeKernel((void *)mirror, 4, 64, arguments);
    report(out.holds([](int i) { return 255 - i; }));
}
