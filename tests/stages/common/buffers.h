// The arrays of one call, on the host and on the device. Each may start past its allocation's
// start and have padding between its rows, and both gaps must come back untouched.
#ifndef SCANLAB_BUFFERS_H
#define SCANLAB_BUFFERS_H

#include "items.h"

typedef struct {
    const char *name;
    size_t item_bytes, n;
    const Byte *before;  // n items without padding, or NULL for an output
    bool is_read_only;
    size_t skew_bytes;
    size_t width, padding;  // in items; the width counts only if there is padding

    DeviceArray device;
    void *data;         // what the stage is given
    const Byte *after;  // n items without padding, once read back
} Buffer;

enum { MOST_BUFFERS = 4 };

typedef struct {
    Buffer at[MOST_BUFFERS];
    int count;
} Buffers;

void buffers_upload(Buffers *buffers);

// Moves `from`'s device memory to `buffers`, which have the same sizes, and fills it anew.
void buffers_refill(Buffers *buffers, const Buffers *from);

// Both set `after`, and end the test if a gap or a read-only array has changed. The second frees.
void buffers_read(Buffers *buffers);
void buffers_take(Buffers *buffers);

// After either: whether all still hold what they were given.
bool buffers_are_untouched(const Buffers *buffers);

#endif
