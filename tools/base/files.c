// Paths, files, folders and locks.
#include "files.h"

#include "fail.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_join(const char *folder, const char *name) {
    return text("%s%s%s", folder, text_ends(folder, "/") ? "" : "/", name);
}

static const char *current_folder(void) {
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder)) fail_system("find", "the current folder");
    return text("%s", folder);
}

const char *path_absolute(const char *path) {
    while (text_starts(path, "./")) path += 1 + strspn(path + 1, "/");
    return path[0] == '/' ? path : path_join(current_folder(), path);
}

const char *path_folder(const char *path) { return dirname(text("%s", path)); }

const char *path_name(const char *path) { return basename(text("%s", path)); }

bool path_within(const char *path, const char *folder) {
    return text_equal(path, folder) || text_starts(path, path_join(folder, ""));
}

const char *path_shown(const char *path) {
    const char *here = path_join(current_folder(), "");
    return text_starts(path, here) && !text_equal(path, here) ? path + strlen(here) : path;
}

bool is_source_name(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && strcasestr(" .cu .cuh .c .h .cpp .hpp .cc .cxx .inc ", text(" %s ", suffix));
}

bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

char *file_read(const char *path, size_t *size) {
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode)) return NULL;
    FILE *file = fopen(path, "rbe");
    if (!file) return NULL;
    char *bytes = text_allocate((size_t)info.st_size + 1);
    const size_t count = fread(bytes, 1, (size_t)info.st_size, file);
    fclose(file);
    if (size) *size = count;
    return bytes;
}

static FILE *reserved_output;

void file_write(const char *path, const char *bytes, size_t size) {
    if (reserved_output && text_equal(path, "-")) {
        if (fwrite(bytes, 1, size, reserved_output) != size || fflush(reserved_output) != 0)
            fail_system("write", "the output");
        return;
    }
    // A link, a pipe or a device such as /dev/stdout is written through, never replaced.
    struct stat info;
    const bool in_place = lstat(path, &info) == 0 && !S_ISREG(info.st_mode);
    const char *draft = in_place ? path : text("%s.%d.part", path, getpid());
    FILE *file = fopen(draft, "wbe");
    if (!file) fail_system("write", path);
    const bool written = fwrite(bytes, 1, size, file) == size;
    if (fclose(file) == 0 && written && (in_place || rename(draft, path) == 0)) return;
    const int cause = errno;
    if (!in_place) unlink(draft);
    errno = cause;
    fail_system("write", path);
}

void file_write_json(const char *path, json_t *json) {
    char *dump = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    if (!dump) fail_setup("", "cannot write %s: it would hold text that is not UTF-8", path);
    const char *whole = text("%s\n", dump);
    free(dump);
    json_decref(json);
    file_write(path, whole, strlen(whole));
}

json_t *json_text(const char *string) {
    json_t *json = json_string(string);
    if (json) return json;
    char *ascii = text("%s", string);
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > 127) *c = '?';
    return json_string(ascii);
}

void require_output_path(const char *option, const char *path) {
    if (text_equal(path, "-")) {
        reserved_output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w");
        if (!reserved_output || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
            fail_system("write", "the output");
        return;
    }
    if (is_source_name(path))
        fail_usage("%s names the file to write, and %s is source code", option, path);
    if (!path[0] || is_folder(path)) fail_usage("%s needs a file's name, not '%s'", option, path);
    if (access(path, W_OK) != 0 && (errno != ENOENT || access(path_folder(path), W_OK) != 0))
        fail_usage("%s: cannot write %s: %s", option, path, strerror(errno));
}

const char *folder_make(const char *path) {
    if (is_folder(path)) return path;
    folder_make(path_folder(path));
    if (mkdir(path, 0777) != 0 && !(errno == EEXIST && is_folder(path))) fail_system("make", path);
    return path;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    remove(path);
    return 0;
}

void path_remove(const char *path) { nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

Words folder_list(const char *path) {
    Words names = {0};
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!text_equal(name, ".") && !text_equal(name, "..")) words_add(&names, text("%s", name));
        free(entries[i]);
    }
    free(entries);
    return names;
}

Lock lock_take(const char *path, const char *waiting_for) {
    const Lock lock = {open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
    if (lock.descriptor < 0) fail_system("lock", path);
    if (flock(lock.descriptor, LOCK_EX | LOCK_NB) == 0) return lock;
    if (waiting_for) fprintf(stderr, "scanlab: waiting for %s\n", waiting_for);
    while (flock(lock.descriptor, LOCK_EX) != 0)
        if (errno != EINTR) fail_system("lock", path);
    return lock;
}

bool lock_try(const char *path, Lock *lock) {
    lock->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock->descriptor < 0) return false;
    if (flock(lock->descriptor, LOCK_EX | LOCK_NB) == 0) return true;
    close(lock->descriptor);
    return false;
}

void lock_release(Lock lock) { close(lock.descriptor); }
