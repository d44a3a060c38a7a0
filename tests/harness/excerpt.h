// A few items of input, expected and got, side by side.
#ifndef SCANLAB_EXCERPT_H
#define SCANLAB_EXCERPT_H

#include <stddef.h>

typedef enum { ROW_INDEX, ROW_INPUT, ROW_EXPECTED, ROW_GOT, ROW_MARK, ROWS } Row;

// The first member of a struct that holds the items.
typedef struct Excerpt {
    size_t n;
    size_t tile;        // an edge is drawn after each this many items; 0 for none
    const char *tiles;  // what the edges part

    // ROW_GOT is "?" for an item never written, and ROW_MARK is "^" for a wrong one, else "".
    const char *(*cell)(const struct Excerpt *excerpt, Row row, size_t i);
} Excerpt;

// Lines that each start with '\n'.
const char *excerpt_around(const Excerpt *scan, size_t index, size_t columns);

#endif
