// The files that a compile read.
#include "inputs.h"

#include "files.h"

#include <string.h>
#include <sys/stat.h>

// nvcc writes "TARGET : FIRST \" and then a file to a line. It escapes spaces, and nothing else.
Words inputs_listed_in(const char *dependency_file) {
    const char *rule = file_read(dependency_file, NULL);
    const char *list = rule ? strstr(rule, " : ") : NULL;
    const Words lines = words_split(text_replace(list ? list + 3 : "", " \\\n", "\n"), "\n");
    Words inputs = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *path = lines.items[i] + strspn(lines.items[i], " ");
        if (path[0] == '/') words_add(&inputs, text_replace(path, "\\ ", " "));
    }
    return inputs;
}

// Each name by which an #include may have reached the file.
static Words include_names(const char *path, Words folders) {
    Words names = WORDS(path_name(path));
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = path_join(folders.items[i], "");
        if (text_starts(path, folder)) words_add(&names, path + strlen(folder));
    }
    return names;
}

void digest_inputs(Digest *digest, Words inputs, Words folders) {
    for (size_t i = 0; i < inputs.count; i++) {
        digest_file(digest, inputs.items[i]);
        const Words names = include_names(inputs.items[i], folders);
        for (size_t n = 0; n < names.count; n++)
            for (size_t f = 0; f < folders.count; f++)
                digest_text(digest,
                            is_file(path_join(folders.items[f], names.items[n])) ? "here" : NULL);
    }
}

// Files are stamped by a clock that lags the fine one by a tick at most. Waiting for it to catch
// up separates what was saved before this call from what is saved after it.
struct timespec file_time_now(void) {
    struct timespec now, tick;
    clock_gettime(CLOCK_REALTIME, &now);
    clock_getres(CLOCK_REALTIME_COARSE, &tick);
    nanosleep(&tick, NULL);
    return now;
}

bool inputs_untouched_since(Words inputs, struct timespec time) {
    for (size_t i = 0; i < inputs.count; i++) {
        struct stat info;
        if (stat(inputs.items[i], &info) != 0 || info.st_ctim.tv_sec > time.tv_sec ||
            (info.st_ctim.tv_sec == time.tv_sec && info.st_ctim.tv_nsec > time.tv_nsec))
            return false;
    }
    return true;
}
