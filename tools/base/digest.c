// Fingerprints of text and files.
#include "digest.h"

#include "files.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

// Each step can be undone, so two inputs that differ in one word never get the same digest.
static void mix(Digest *digest, uint64_t word) {
    const unsigned __int128 odd = (unsigned __int128)0x9e3779b97f4a7c15 << 64 | 0xf39cc0605cedc835;
    digest->state = ((digest->state ^ word) + 1) * odd;
    digest->state ^= digest->state >> 67;
}

void digest_bytes(Digest *digest, const char *bytes, size_t size) {
    mix(digest, size);
    uint64_t word = 0;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        mix(digest, word);
    }
    word = 0;
    memcpy(&word, bytes, size);
    mix(digest, word);
}

void digest_text(Digest *digest, const char *string) {
    if (string)
        digest_bytes(digest, string, strlen(string));
    else
        mix(digest, UINT64_MAX);
}

void digest_words(Digest *digest, Words words) {
    mix(digest, words.count);
    for (size_t i = 0; i < words.count; i++) digest_text(digest, words.items[i]);
}

void digest_file(Digest *digest, const char *path) {
    digest_text(digest, path);
    TextMark mark = text_mark();
    size_t size = 0;
    const char *bytes = file_read(path, &size);
    if (bytes)
        digest_bytes(digest, bytes, size);
    else
        digest_text(digest, NULL);
    text_release(mark);
}

// Hidden names are editors' and git's. Links that loop end at the kernel's limit on links.
void digest_tree(Digest *digest, const char *path) {
    digest_file(digest, path);
    const Words names = folder_list(path);
    for (size_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.') digest_tree(digest, path_join(path, names.items[i]));
}

void digest_identity(Digest *digest, const char *path) {
    digest_text(digest, path);
    struct stat info;
    if (!path || stat(path, &info) != 0) return;
    mix(digest, (uint64_t)info.st_size);
    mix(digest, (uint64_t)info.st_ctim.tv_sec);
    mix(digest, (uint64_t)info.st_ctim.tv_nsec);
}

const char *digest_name(Digest digest) {
    return text("%016" PRIx64 "%016" PRIx64, (uint64_t)(digest.state >> 64),
                (uint64_t)digest.state);
}
