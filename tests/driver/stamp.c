// Knows whether an object file is current, from the contents of everything that went into it.
//
// Times would not do: a file copied over another can be older than the object made from it.
#include "driver.h"
#include "inputs.h"
#include "toolchain.h"

#include <string.h>

static const char *stamp_of(const Workspace *workspace, const Command *command, const char *stem) {
    Digest digest = {0};
    digest_toolchain(&digest);
    digest_words(&digest, command->argv);
    digest_file(&digest, text("%s.cu", stem));
    digest_inputs(&digest, files_read_by(stem), include_folders(workspace));
    return digest_name(digest);
}

bool object_is_current(const Workspace *workspace, const Command *command, const char *stem) {
    const char *stored = file_read(text("%s.stamp", stem), NULL);
    return stored && is_file(text("%s.o", stem)) &&
           text_equal(stored, stamp_of(workspace, command, stem));
}

void object_forget(const char *stem) { path_remove(text("%s.stamp", stem)); }

// A file saved during the compile may differ from what nvcc read, so it earns no stamp.
void object_remember(const Workspace *workspace, const Command *command, const char *stem,
                     struct timespec started) {
    const char *stamp = stamp_of(workspace, command, stem);
    const Words files = files_read_by(stem);
    if (files.count > 0 && inputs_untouched_since(files, started))
        file_write(text("%s.stamp", stem), stamp, strlen(stamp));
}
