// The bounded cache.
#include "cache.h"

#include "fail.h"
#include "files.h"
#include "kit.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Raise the format whenever an entry's meaning changes: older entries are then never found.
enum { CACHE_FORMAT = 1, MAX_BYTES = 512 << 20, IN_USE_SECONDS = 600 };

typedef struct {
    const char *path;
    time_t used;
    off_t bytes;
} Entry;

static const char *entry_path(Digest key, const char *suffix) {
    return text("%s/%d-%s%s", kit_state("cache"), CACHE_FORMAT, digest_name(key), suffix);
}

static int newest_first(const void *a, const void *b) {
    const time_t first = ((const Entry *)a)->used, second = ((const Entry *)b)->used;
    return (first < second) - (first > second);
}

// What was used in the last minutes stays, since another process may be about to open it.
static void trim(void) {
    TextMark mark = text_mark();
    const char *folder = kit_state("cache");
    const Words names = folder_list(folder);
    Entry *entries = text_allocate(names.count * sizeof *entries);
    for (size_t i = 0; i < names.count; i++) {
        struct stat info = {0};
        const char *path = path_join(folder, names.items[i]);
        stat(path, &info);
        entries[i] = (Entry){path, info.st_mtime, info.st_size + info.st_blksize};
    }
    qsort(entries, names.count, sizeof *entries, newest_first);
    off_t total = 0;
    for (size_t i = 0; i < names.count; i++) {
        total += entries[i].bytes;
        if (total > MAX_BYTES && entries[i].used < time(NULL) - IN_USE_SECONDS)
            unlink(entries[i].path);
    }
    text_release(mark);
}

const char *cache_find(Digest key, const char *suffix) {
    const char *path = entry_path(key, suffix);
    return utimensat(AT_FDCWD, path, NULL, 0) == 0 ? path : NULL;
}

const char *cache_keep(Digest key, const char *suffix, const char *file) {
    const char *path = entry_path(key, suffix);
    if (rename(file, path) != 0) fail_system("write", path);
    trim();
    return path;
}

json_t *cache_load(Digest key) {
    const char *path = cache_find(key, ".json");
    return path ? json_load_file(path, 0, NULL) : NULL;
}

void cache_store(Digest key, json_t *record) {
    const char *draft = path_join(kit_scratch(), "record.json");
    file_write_json(draft, record);
    cache_keep(key, ".json", draft);
}
