#include "check/known.h"

#include <stdbool.h>

// A leaf has `bit` 0. A branch's keys agree with `prefix` above `bit`, and differ at it.
struct Known {
    uint64_t prefix, bit;
    union {
        const Known *child[2];
        uint32_t time;
    };
};

const Known *known_fact(Arena *arena, uint64_t about, uint32_t time) {
    Known *leaf = ARENA_NEW(arena, Known);
    leaf->prefix = about;
    leaf->time = time;
    return leaf;
}

static uint64_t above(uint64_t key, uint64_t bit) { return key & -(bit << 1); }

static const Known *branch(Arena *arena, uint64_t bit, const Known *zero, const Known *one) {
    Known *node = ARENA_NEW(arena, Known);
    *node = (Known){above(zero->prefix, bit), bit, .child = {zero, one}};
    return node;
}

static bool has_children(const Known *node, const Known *zero, const Known *one) {
    return node->child[0] == zero && node->child[1] == one;
}

const Known *known_join(Arena *arena, const Known *a, const Known *b) {
    if (a == b || !b) return a;
    if (!a) return b;
    if (a->bit < b->bit) return known_join(arena, b, a);
    if (a->bit == b->bit && a->prefix == b->prefix) {
        if (!a->bit) return a->time >= b->time ? a : b;
        const Known *zero = known_join(arena, a->child[0], b->child[0]);
        const Known *one = known_join(arena, a->child[1], b->child[1]);
        if (has_children(a, zero, one)) return a;
        return has_children(b, zero, one) ? b : branch(arena, a->bit, zero, one);
    }
    if (a->bit > b->bit && above(b->prefix, a->bit) == a->prefix) {
        const Known *child[2] = {a->child[0], a->child[1]};
        const bool side = b->prefix & a->bit;
        child[side] = known_join(arena, child[side], b);
        return child[side] == a->child[side] ? a : branch(arena, a->bit, child[0], child[1]);
    }
    const uint64_t bit = 1ull << (63 - __builtin_clzll(a->prefix ^ b->prefix));
    return a->prefix & bit ? branch(arena, bit, b, a) : branch(arena, bit, a, b);
}

uint32_t known_time(const Known *known, uint64_t about) {
    while (known && known->bit) known = known->child[(about & known->bit) != 0];
    return known && known->prefix == about ? known->time : 0;
}
