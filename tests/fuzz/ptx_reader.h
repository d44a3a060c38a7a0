#ifndef FUZZ_PTX_READER_H
#define FUZZ_PTX_READER_H

#include <stdbool.h>
#include <stddef.h>

// Whether all of the text can be run. Aborts on a fault in the reader.
bool read_ptx(const char *bytes, size_t size);

#endif
