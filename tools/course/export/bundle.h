// A set of files held in memory, so that an export is whole and checked before any of it is
// written.
#ifndef SCANLAB_BUNDLE_H
#define SCANLAB_BUNDLE_H

#include "text.h"

typedef struct BundleFile {
    const char *path;   // relative
    const char *bytes;  // with a NUL after them. A file that starts with "#!" is executable
    size_t size;
    struct BundleFile *next;
} BundleFile;

// `(Bundle){0}` is empty. The files are in the order of their paths.
typedef struct {
    BundleFile *first;
} Bundle;

// Each replaces a file of the same path.
void bundle_put(Bundle *bundle, const char *path, const char *bytes, size_t size);
void bundle_put_text(Bundle *bundle, const char *path, const char *string);
void bundle_put_copy(Bundle *bundle, const char *path, const char *source);
void bundle_put_folder(Bundle *bundle, const char *folder, Bundle contents);

// `path` ends in .zip or .tar.
void bundle_put_archive(Bundle *bundle, const char *path, Bundle contents);

bool bundle_holds(Bundle bundle, const char *path);  // a file, or a folder with one in it

// Writes all the files or none. A folder that is not empty is refused, as wrong usage.
void bundle_write(Bundle bundle, const char *folder);

#endif
