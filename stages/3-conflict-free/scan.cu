// Stage 3: stage 2 without bank conflicts. Read handout/3-conflict-free.md first.
// Check your work with: ./scanlab check 3
#include "cuda_check.h"
#include "scan.h"

enum { BANKS = 32 };

// Where the tree's node `index` lives in shared memory.
__host__ __device__ constexpr int padded(int index) {
    // TODO 1: leave a gap after every BANKS nodes. ("Padding")
    return index;
}

// TODO 2: bring your kernels from stage 2. Send every shared index through padded(), and make
//         room for the gaps. ("Padding")

// TODO 3: have neighbouring threads load and store neighbouring items. ("Loads and stores")

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    // TODO 4: bring your host code from stage 2, in place of the line below.
    return SCAN_NOT_STARTED;
}
