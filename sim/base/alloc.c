#include "base/alloc.h"

#include "finding.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64, MAPPED_FROM = 256 << 10, HUGE_PAGE = 2 << 20, ARENA_CHUNK = 64 << 10 };

void *allocate(size_t bytes) {
    void *memory = calloc(1, bytes ? bytes : 1);
    if (!memory) out_of_memory();
    return memory;
}

static size_t mapped_bytes(size_t bytes) {
    return ROUND_UP(bytes, bytes < HUGE_PAGE ? (size_t)getpagesize() : HUGE_PAGE);
}

void *allocate_plane(size_t bytes) {
    if (bytes < MAPPED_FROM) {
        void *plane = aligned_alloc(CACHE_LINE, ROUND_UP(bytes + 1, CACHE_LINE));
        if (!plane) out_of_memory();
        return memset(plane, 0, bytes);
    }
    // Page faults would cost more than the checks, so large planes sit on huge pages.
    const size_t size = mapped_bytes(bytes), slack = size < HUGE_PAGE ? 0 : HUGE_PAGE;
    char *start = mmap(NULL, size + slack, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) out_of_memory();
    if (!slack) return start;
    const size_t before = -(uintptr_t)start % HUGE_PAGE;
    if (before) munmap(start, before);
    munmap(start + before + size, slack - before);
    madvise(start + before, size, MADV_HUGEPAGE);
    return start + before;
}

void free_plane(void *plane, size_t bytes) {
    if (bytes < MAPPED_FROM)
        free(plane);
    else if (plane)
        munmap(plane, mapped_bytes(bytes));
}

void *list_grow(void *items, size_t count, size_t *capacity, size_t item_bytes) {
    if (count < *capacity) return items;
    *capacity = MAX(8, 2 * *capacity);
    void *grown = realloc(items, *capacity * item_bytes);
    if (!grown) out_of_memory();
    return grown;
}

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    max_align_t bytes[];
} ArenaChunk;

void *arena_allocate(Arena *arena, size_t bytes) {
    bytes = ROUND_UP(MAX(bytes, 1), sizeof(uint64_t));
    if (bytes > arena->left) {
        arena->left = MAX(bytes, ARENA_CHUNK);
        arena->total += arena->left;
        ArenaChunk *chunk = allocate(sizeof(ArenaChunk) + arena->left);
        chunk->next = arena->chunks;
        arena->chunks = chunk;
    }
    arena->left -= bytes;
    return (char *)arena->chunks->bytes + arena->left;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_allocate(arena, length + 1), text, length);
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    *arena = (Arena){0};
}
