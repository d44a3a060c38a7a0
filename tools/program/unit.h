// One compile: source files in, an object out, cached by the contents of all that nvcc read.
#ifndef SCANLAB_UNIT_H
#define SCANLAB_UNIT_H

#include "digest.h"
#include "program.h"

#include <time.h>

typedef struct {
    Words sources;  // compiled as one, in this order

    const char *object;  // NULL if the compile failed
    const char *log;
    Digest identity;           // changes whenever the object may
    bool imports_device_code;  // it uses a device function or variable that it does not define

    Digest key;  // the rest is unit.c's own
    struct timespec began;
} Unit;

// "cu", "cpp" or "c" by the file's suffix, or NULL.
const char *unit_language(const char *path);

// Compiles those that the cache lacks, several at once.
void units_compile(Unit *units, size_t count, const Recipe *recipe);

// The finding for a failed compile or link. If the toolchain is at fault, it ends the command.
void compile_failure(const char *log, Finding *failure);

#endif
