// What a thread knows to have happened: a set of facts, each "these threads' accesses before this
// time". It is a vector clock, kept as an immutable Patricia trie so that a chain of a million
// blocks, each knowing all before it, shares nearly everything. NULL knows nothing.
#ifndef SIM_KNOWN_H
#define SIM_KNOWN_H

#include "base/alloc.h"

#include <stdint.h>

typedef struct Known Known;

// Facts are about a thread, a warp or a whole block.
static inline uint64_t about_thread(uint32_t block, unsigned thread) {
    return (uint64_t)block << 11 | thread;
}
static inline uint64_t about_warp(uint32_t block, unsigned warp) {
    return about_thread(block, 1024 + warp);
}
static inline uint64_t about_block(uint32_t block) { return about_thread(block, 2047); }

const Known *known_fact(Arena *arena, uint64_t about, uint32_t time);

// Returns one of its arguments when that one already holds the other.
const Known *known_join(Arena *arena, const Known *a, const Known *b);

// 0 if there is no such fact.
uint32_t known_time(const Known *known, uint64_t about);

#endif
