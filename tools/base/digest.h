// A 128-bit fingerprint of text and files, for telling whether a cached result still holds.
// It guards against accidents, not against forgery. `(Digest){0}` is the start.
#ifndef SCANLAB_DIGEST_H
#define SCANLAB_DIGEST_H

#include "text.h"

typedef struct {
    unsigned __int128 state;
} Digest;

void digest_bytes(Digest *digest, const char *bytes, size_t size);
void digest_text(Digest *digest, const char *string);  // NULL differs from ""
void digest_words(Digest *digest, Words words);

// A file's path and contents, or its absence; and the same for all that lies under a folder.
void digest_file(Digest *digest, const char *path);
void digest_tree(Digest *digest, const char *path);

// A file's path, size and time of change: for programs, which are too large to read each time.
void digest_identity(Digest *digest, const char *path);

const char *digest_name(Digest digest);  // 32 hexadecimal digits

#endif
