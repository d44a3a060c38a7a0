// What a device address looks like. Each array gets a range of its own, far from the next, so an
// address says which array it was meant for even when its index is wrong.
//
//   0x0000 3000 0000 0000 ...   device allocations (memory/heap.c), never mapped on the host
//   0x1... ....                 shared memory: the array's number, then its 32-bit address
//   0x2... ....                 local memory: the variable's extent, then an offset in the stack
//   0x3... ....                 the kernel's parameters
//   0x4... ....                 functions
//
// Anything else is a host address. Only shared memory also has a short form; in every other space
// an address equals its generic form, and cvta changes nothing.
#ifndef SIM_ADDRESS_H
#define SIM_ADDRESS_H

#include <stdint.h>

typedef enum { TAG_GLOBAL, TAG_SHARED, TAG_LOCAL, TAG_PARAMETER, TAG_FUNCTION } AddressTag;

static inline AddressTag address_tag(uint64_t address) { return (AddressTag)(address >> 60); }
static inline uint64_t tagged(AddressTag tag, uint64_t rest) { return (uint64_t)tag << 60 | rest; }

// All `extern __shared__` arrays are one, number 0.
enum { DYNAMIC_SHARED = 0, MOST_SHARED_ARRAYS = 1 << 12 };

// An array starts in the middle of its range, which leaves room for negative indices.
static inline uint32_t shared_address(uint32_t array) { return array << 20 | 1 << 19; }
static inline uint32_t shared_high(uint32_t address) {
    return (uint32_t)TAG_SHARED << 28 | address >> 20 << 12 | 1 << 11;
}
static inline uint64_t generic_shared_address(uint32_t array) {
    return (uint64_t)shared_high(shared_address(array)) << 32 | shared_address(array);
}
static inline uint32_t shared_array_of(uint64_t generic) {
    return generic >> 44 & (MOST_SHARED_ARRAYS - 1);
}

// A local variable's extent takes 12 bits for its first word and 12 for its length in words; one
// that does not fit has length 0 and is bounded by the stack alone. The four bits below them absorb
// the carry from an unsigned index of -1.
enum { LOCAL_EXTENT_LIMIT = 1 << 12, LOCAL_BIAS = 1 << 30 };

static inline uint64_t local_address(uint32_t offset, uint32_t bytes) {
    const uint64_t first = offset / 4, words = (offset % 4 + bytes + 3) / 4;
    const uint64_t extent =
        first < LOCAL_EXTENT_LIMIT && words < LOCAL_EXTENT_LIMIT ? first << 12 | words : 0;
    return tagged(TAG_LOCAL, extent << 36 | (LOCAL_BIAS + offset));
}
static inline int64_t local_offset(uint64_t address) {
    return (int64_t)(address & 0xfffffffff) - LOCAL_BIAS;
}
static inline uint32_t local_extent_start(uint64_t address) { return 4 * (address >> 48 & 0xfff); }
static inline uint32_t local_extent_bytes(uint64_t address) { return 4 * (address >> 36 & 0xfff); }

#endif
