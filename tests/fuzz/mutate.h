// Random edits that keep PTX nearly right, so that they reach far into the reader.
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include <stddef.h>

enum { MOST_PTX_BYTES = 1 << 15 };

typedef struct {
    char text[MOST_PTX_BYTES + 1];
    size_t length;
} Ptx;

// Makes one edit, which `seed` decides.
void mutate(Ptx *ptx, unsigned seed);

#endif
