// What libFuzzer calls. It alternates its own edits of bytes with our edits of tokens.
#include "mutate.h"
#include "ptx_reader.h"

#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_ptx((const char *)data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    static Ptx ptx;
    if (seed % 4 == 0 || size > MOST_PTX_BYTES) return LLVMFuzzerMutate(data, size, most);
    ptx.length = strnlen((const char *)data, size);
    memcpy(ptx.text, data, ptx.length);
    ptx.text[ptx.length] = '\0';
    mutate(&ptx, seed);
    size = ptx.length < most ? ptx.length : most;
    memcpy(data, ptx.text, size);
    return size;
}
