// Stage 1: scan up to 512 items in one block. Read handout/1-single-block.md first.
// Check your work with: ./scanlab check 1
#include "cuda_check.h"
#include "scan.h"

enum { MAX_ITEMS = 512 };

// One block of size / 2 threads. `size` is n rounded up to a power of two, and at least 2.
__global__ void scan_block(int *out, const int *in, int n, int size) {
    // TODO 1: declare the tile in dynamic shared memory, and load two items a thread. Slots from n
    //         up to `size` hold 0. ("Shared memory" and "Any size")

    // TODO 2: sweep up, adding each left child to its right sibling. ("The up-sweep", "Barriers")

    // TODO 3: clear the root, then sweep down. ("The down-sweep")

    // TODO 4: store the first n slots in `out`. ("Any size")
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    // TODO 5: deal with n = 0 and n > MAX_ITEMS, launch scan_block, and return the launch's error
    //         in place of the line below. ("The launch" and "Checking errors")
    return SCAN_NOT_STARTED;
}
