// Types of 1 and 2 bytes, where the arithmetic for each byte moved is greatest.
//
// CUB's ExclusiveSum adds them as ints. Given an operator of the narrow type it runs another
// kernel, so both are timed.
#include "scans.cuh"

#include <cuda/std/functional>

template <class T>
static std::vector<Work> works(const std::string &type) {
    Work usual = scan_work<T>(type, two_to(28));
    Work typed = scan_work<T, cuda::std::plus<T>>(type + ", plus<T>", two_to(28));
    return {usual, unaligned(usual), typed, unaligned(typed)};
}

static const WorkList bytes(works<uint8_t>("uint8")), halves(works<uint16_t>("uint16"));
