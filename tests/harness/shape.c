// What the shape of a stage's first launch says about its intent.
#include "record.h"

// <<<256, 1>>> for 512 items.
bool looks_swapped(const LaunchShape *launch, size_t n) {
    return launch->blocks >= 32 && launch->threads <= 4 &&
           n <= 16 * launch->blocks * launch->threads;
}

size_t tile_items(const LaunchShape *launch, size_t n) {
    if (launch->threads == 0) return 512;
    if (launch->blocks <= 1 || n <= launch->blocks) return n ? n : 1;
    // Every block but the last is full, and a thread most often takes a power of two.
    const size_t least = (n + launch->blocks - 1) / launch->blocks;
    const size_t most = (n - 1) / (launch->blocks - 1);
    size_t tile = launch->threads;
    while (tile < least) tile *= 2;
    return tile <= most ? tile : (least + launch->threads - 1) / launch->threads * launch->threads;
}
