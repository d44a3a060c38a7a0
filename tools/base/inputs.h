// The files that a compile read, which decide how long its result holds.
#ifndef SCANLAB_INPUTS_H
#define SCANLAB_INPUTS_H

#include "digest.h"

#include <time.h>

// The absolute paths in a file that `nvcc -MD` wrote; none if there is no such file.
Words inputs_listed_in(const char *dependency_file);

// Adds their contents, and which of the user's `folders` hold each one's name: a new header changes
// a compile if it hides one that lies later on the search path.
void digest_inputs(Digest *digest, Words inputs, Words folders);

// Whether all are still as they were at that time. One may have been saved while nvcc ran.
struct timespec file_time_now(void);
bool inputs_untouched_since(Words inputs, struct timespec time);

#endif
