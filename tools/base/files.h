// Paths, files, folders and locks. A call that cannot write ends the command through fail_system().
#ifndef SCANLAB_FILES_H
#define SCANLAB_FILES_H

#include "text.h"

#include <jansson.h>

const char *path_join(const char *folder, const char *name);
const char *path_absolute(const char *path);  // it need not exist; links are not followed
const char *path_folder(const char *path);
const char *path_name(const char *path);
bool path_within(const char *path, const char *folder);  // by name alone; a folder is within itself
const char *path_shown(const char *path);  // relative, if it lies under the current folder

bool is_source_name(const char *path);  // by its suffix: C, C++ or CUDA, headers included
bool is_file(const char *path);
bool is_folder(const char *path);

// A regular file's bytes with a NUL after them, or NULL. `size` may be NULL.
char *file_read(const char *path, size_t *size);

// Both replace the file at once, so a reader or a kill never sees half of it.
void file_write(const char *path, const char *bytes, size_t size);
void file_write_json(const char *path, json_t *json);  // takes the reference

// A JSON string for any text. If it is not UTF-8, each byte beyond ASCII becomes '?'.
json_t *json_text(const char *string);

// Refuses, as wrong usage, an output that could not be written or that would replace source code.
// "-" reserves standard output for it, and sends all other output to standard error.
void require_output_path(const char *option, const char *path);

const char *folder_make(const char *path);  // with its parents; returns `path`
void path_remove(const char *path);         // with all that it holds; it need not exist
Words folder_list(const char *path);        // sorted names, without "." and ".."

// An exclusive lock on a file, which is made if need be. It ends with the process at the latest,
// and children do not inherit it. `waiting_for`, unless NULL, is shown if the lock is busy.
typedef struct {
    int descriptor;
} Lock;

Lock lock_take(const char *path, const char *waiting_for);
bool lock_try(const char *path, Lock *lock);
void lock_release(Lock lock);

#endif
