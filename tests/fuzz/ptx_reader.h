// The fuzz target, under the name that libFuzzer calls. It aborts on a fault and else returns 0.
#ifndef FUZZ_PTX_READER_H
#define FUZZ_PTX_READER_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
