// Following links and #include lines.
#include "reach.h"

#include "files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 200, MOST_INCLUDES = 200 };

const char *path_real(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? text("%s", real) : NULL;
}

Words includes_of(const char *path) {
    Words names = {0};
    const char *source = file_read(path, NULL);
    for (const char *at = source ? source : ""; (at = strchr(at, '#')); at++) {
        const char *word = at + 1 + strspn(at + 1, " \t");
        if (!text_starts(word, "include")) continue;
        const char *quote = word + strlen("include") + strspn(word + strlen("include"), " \t");
        const size_t length = *quote == '"' || *quote == '<' ? strcspn(quote + 1, "\">\n") : 0;
        if (length > 0 && length < LONGEST_NAME && names.count < MOST_INCLUDES)
            words_add(&names, text("%.*s", (int)length, quote + 1));
    }
    return names;
}

static void reach(Words *reached, const char *path, const char *root) {
    const char *real = path_real(path);
    if (!real || !is_file(real) || !text_starts(real, root)) return;
    if (words_contain(*reached, real + strlen(root))) return;
    words_add(reached, real + strlen(root));
    const Words names = includes_of(real);
    for (size_t i = 0; i < names.count; i++)
        reach(reached, path_join(path_folder(real), names.items[i]), root);
}

Words includes_reached(Words paths, const char *root) {
    Words reached = {0};
    for (size_t i = 0; i < paths.count; i++)
        reach(&reached, paths.items[i], path_join(path_real(root), ""));
    return reached;
}
