// Stage 2: scan any number of items. Read handout/2-multi-block.md first.
// Check your work with: ./scanlab check 2
#include "cuda_check.h"
#include "scan.h"

enum { TILE = 512, THREADS = TILE / 2 };

// Each block scans its own tile, and writes the tile's sum to totals[blockIdx.x].
__global__ void scan_tiles(int *out, int *totals, const int *in, size_t n) {
    // TODO 1: bring your tree from stage 1, and point it at this block's tile. ("Tiles")

    // TODO 2: save the root before you clear it. ("Block totals")
}

// Each block adds offsets[blockIdx.x], the sum of all earlier tiles, to its own tile.
__global__ void add_offsets(int *out, const int *offsets, size_t n) {
    // TODO 3: cover all TILE items, whatever the number of threads. The last tile may be short.
    //         ("Adding the offsets")
}

cudaError_t scan_exclusive(int *out, const int *in, size_t n) {
    // TODO 4: allocate the totals and launch scan_tiles. ("Tiles", "Block totals")

    // TODO 5: scan the totals, which may fill more than one tile. ("More than one level")

    // TODO 6: launch add_offsets, free the scratch on every path, and return the first error in
    //         place of the line below. ("Scratch memory")
    return SCAN_NOT_STARTED;
}
