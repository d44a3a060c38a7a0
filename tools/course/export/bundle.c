// Files in memory, and writing them as a folder or an archive.
#include "bundle.h"

#include "fail.h"
#include "files.h"
#include "kit.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

void bundle_put(Bundle *bundle, const char *path, const char *bytes, size_t size) {
    BundleFile **place = &bundle->first;
    while (*place && strcmp((*place)->path, path) < 0) place = &(*place)->next;
    BundleFile *next = *place && text_equal((*place)->path, path) ? (*place)->next : *place;
    *place = text_allocate(sizeof **place);
    **place = (BundleFile){path, bytes, size, next};
}

void bundle_put_text(Bundle *bundle, const char *path, const char *string) {
    bundle_put(bundle, path, string, strlen(string));
}

void bundle_put_copy(Bundle *bundle, const char *path, const char *source) {
    size_t size;
    const char *bytes = file_read(source, &size);
    if (!bytes) fail_system("read", source);
    bundle_put(bundle, path, bytes, size);
}

void bundle_put_folder(Bundle *bundle, const char *folder, Bundle contents) {
    for (const BundleFile *file = contents.first; file; file = file->next)
        bundle_put(bundle, path_join(folder, file->path), file->bytes, file->size);
}

bool bundle_holds(Bundle bundle, const char *path) {
    for (const BundleFile *file = bundle.first; file; file = file->next)
        if (path_within(file->path, path)) return true;
    return false;
}

static bool is_script(const BundleFile *file) { return text_starts(file->bytes, "#!"); }

static bool archive_add(struct archive *archive, const BundleFile *file) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, file->path);
    archive_entry_set_mode(entry, AE_IFREG | (is_script(file) ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)file->size);
    archive_entry_set_mtime(entry, time(NULL), 0);
    const bool added = archive_write_header(archive, entry) >= ARCHIVE_WARN &&
                       archive_write_data(archive, file->bytes, file->size) >= 0;
    archive_entry_free(entry);
    return added;
}

void bundle_put_archive(Bundle *bundle, const char *path, Bundle contents) {
    const char *draft = path_join(kit_scratch(), path);
    struct archive *archive = archive_write_new();
    bool made = archive_write_set_format_filter_by_ext(archive, path) == ARCHIVE_OK &&
                archive_write_open_filename(archive, draft) == ARCHIVE_OK;
    for (const BundleFile *file = contents.first; made && file; file = file->next)
        made = archive_add(archive, file);
    if (!made || archive_write_close(archive) != ARCHIVE_OK) {
        errno = archive_errno(archive);
        fail_system("write", draft);
    }
    archive_write_free(archive);
    bundle_put_copy(bundle, path, draft);
}

// The folder being written. It was empty, so all that it holds is ours.
static const char *unfinished;

static void take_back(const Finding *problem) {
    (void)problem;
    const Words names = folder_list(unfinished);
    for (size_t i = 0; i < names.count; i++) path_remove(path_join(unfinished, names.items[i]));
}

static void write_file(const BundleFile *file, const char *path) {
    folder_make(path_folder(path));
    const int descriptor =
        open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_script(file) ? 0777 : 0666);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream) fail_system("write", path);
    const bool written = fwrite(file->bytes, 1, file->size, stream) == file->size;
    if (fclose(stream) != 0 || !written) fail_system("write", path);
}

void bundle_write(Bundle bundle, const char *folder) {
    if (access(folder, F_OK) == 0 && !is_folder(folder))
        fail_usage("%s is a file, and export overwrites nothing: name a new folder", folder);
    const Lock lock = {open(folder_make(folder), O_RDONLY | O_CLOEXEC)};
    if (lock.descriptor < 0) fail_system("read", folder);
    flock(lock.descriptor, LOCK_EX);  // where folders cannot be locked, O_EXCL still protects
    if (folder_list(folder).count)
        fail_usage("%s is not empty, and export overwrites nothing: name a new folder", folder);

    // Writing takes a moment, so an interrupt can wait for it.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    unfinished = folder;
    on_failure = take_back;
    for (const BundleFile *file = bundle.first; file; file = file->next)
        write_file(file, path_join(folder, file->path));
    on_failure = NULL;
    sigprocmask(SIG_SETMASK, &before, NULL);
    lock_release(lock);
}
