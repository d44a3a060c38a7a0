// A hash table from 64-bit keys to list indices. Zero is empty.
#ifndef SIM_TABLE_H
#define SIM_TABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct TableEntry *entries;
    size_t count, capacity;
} Table;

#define TABLE_MISSING UINT32_MAX

uint32_t table_find(const Table *table, uint64_t key);

// The key's value, after giving it `fresh` if it had none.
uint32_t table_intern(Table *table, uint64_t key, uint32_t fresh);

void table_free(Table *table);

// Spreads every bit of x over the result.
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 32) * 0x9e3779b97f4a7c15u;
    x = (x ^ x >> 29) * 0xd6e8feb86659fd93u;
    return x ^ x >> 32;
}

#endif
