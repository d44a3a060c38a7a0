// Knows whether an object file is current, from the contents of everything that went into it.
//
// Times would not do: a file copied over another can be older than the object made from it.
#include "digest.h"
#include "driver.h"
#include "toolchain.h"

#include <string.h>
#include <sys/stat.h>

static const char *stamp_of(const Command *command, Words files) {
    Digest digest = {0};
    digest_words(&digest, command->argv);
    digest_identity(&digest, tool_path(TOOL_NVCC));
    digest_identity(&digest, tool_path(TOOL_HOST_CXX));
    for (size_t i = 0; i < files.count; i++) digest_file(&digest, files.items[i]);
    return digest_name(digest);
}

bool cache_is_current(const Command *command, const char *stem) {
    const char *stored = file_read(text("%s.stamp", stem), NULL);
    return stored && is_file(text("%s.o", stem)) &&
           text_equal(stored, stamp_of(command, files_read_by(stem)));
}

void cache_forget(const char *stem) { path_remove(text("%s.stamp", stem)); }

static bool changed_before(const char *path, const struct timespec *moment) {
    struct stat info;
    if (stat(path, &info) != 0) return false;
    return info.st_ctim.tv_sec != moment->tv_sec ? info.st_ctim.tv_sec < moment->tv_sec
                                                 : info.st_ctim.tv_nsec <= moment->tv_nsec;
}

// A file saved during the compile may differ from what nvcc read, so it earns no stamp.
void cache_remember(const Command *command, const char *stem, const struct timespec *started) {
    const Words files = files_read_by(stem);
    const char *stamp = stamp_of(command, files);
    for (size_t i = 0; i < files.count; i++)
        if (!changed_before(files.items[i], started)) return;
    if (files.count > 0) file_write(text("%s.stamp", stem), stamp, strlen(stamp));
}
