// The simulator's own memory. Nothing here returns NULL: when the machine runs out, the process
// ends as "could not judge".
#ifndef SIM_ALLOC_H
#define SIM_ALLOC_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ROUND_UP(n, step) (((n) + (step)-1) / (step) * (step))

// Zeroed memory, for free().
void *allocate(size_t bytes);
#define NEW(type, count) ((type *)allocate(sizeof(type) * (count)))

// Zeroed memory aligned to a cache line, which costs nothing until it is touched.
void *allocate_plane(size_t bytes);
void free_plane(void *plane, size_t bytes);

_Noreturn void out_of_memory(void);

// A growing array. Zero is empty; free(list.items) releases it.
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define PUSH(list, ...)                                                                            \
    ((list).items = list_grow((list).items, (list).count, &(list).capacity,                        \
                              sizeof(__typeof__(*(list).items))),                                  \
     (list).items[(list).count++] = (__VA_ARGS__))
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__((list).items + 0) item = (list).items;                                         \
         (item) && (item) < (list).items + (list).count; (item)++)
void *list_grow(void *items, size_t count, size_t *capacity, size_t item_bytes);

// Many small zeroed objects that are freed together. Zero is empty.
typedef struct {
    struct ArenaChunk *chunks;
    size_t left, total;
} Arena;
void *arena_allocate(Arena *arena, size_t bytes);
#define ARENA_NEW(arena, type) ((type *)arena_allocate(arena, sizeof(type)))
char *arena_string(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);

#endif
