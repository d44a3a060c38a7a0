// What the names of handed-in files say.
#include "parts.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

static bool matches(const char *pattern, const char *name) {
    return fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool is_archive_name(const char *path) {
    return matches("*.@(zip|tar|tgz|tbz2|txz|7z|rar|tar.gz|tar.bz2|tar.xz|tar.zst)", path);
}

bool is_clutter(const char *name) {
    return matches("@(.*|__MACOSX|Thumbs.db|desktop.ini|*:Zone.Identifier)", name);
}

const char *name_stem(const char *name) {
    const char *dot = strrchr(name, '.');
    const char *stem = dot ? text("%.*s", (int)(dot - name), name) : name;
    return matches("*.tar", stem) ? name_stem(stem) : stem;
}

const char *name_printable(const char *name) {
    char *copy = text("%s", name);
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 127) *c = '?';
    json_t *json = json_text(copy);
    const char *printable = text("%s", json_string_value(json));
    json_decref(json);
    return printable;
}

const char *name_without_copy_number(const char *name) {
    const char *suffix = strrchr(name, '.');
    if (!suffix) return name;
    const char *stem = text("%.*s", (int)(suffix - name), name);
    for (int length = 1; stem[0] && stem[length]; length++)
        if (matches("+(-+([0-9])|?( )[(]+([0-9])[)])", stem + length))
            return text("%.*s%s", length, stem, suffix);
    return name;
}

// Lower case, with one '-' before and after each run of letters or of digits.
static const char *dashed(const char *name) {
    char *result = text_allocate(2 * strlen(name) + 2), *end = result;
    for (const unsigned char *c = (const unsigned char *)name, *last = NULL; *c; last = c++) {
        if (!isalnum(*c)) continue;
        if (!last || !isalnum(*last) || !isdigit(*last) != !isdigit(*c)) *end++ = '-';
        *end++ = (char)tolower(*c);
    }
    *end = '-';
    return result;
}

const Stage *stage_named_by(const Manifest *manifest, const char *stem) {
    const char *words = dashed(stem);
    if (matches("*-stage-+([0-9])-?(to-|and-)+([0-9])-*", words)) return NULL;  // several
    const Stage *named = NULL;
    for (const Stage *stage = manifest->stages; stage < manifest->stages + manifest->stage_count;
         stage++) {
        const char *folder = dashed(stage->folder), *title = strchr(folder + 1, '-');
        const bool is_named =
            strstr(words, folder) || matches(text("*-stage-?(0)%d-*", stage->number), words) ||
            text_equal(words, title) || text_equal(stem, text("%d", stage->number));
        if (is_named && named) return NULL;
        if (is_named) named = stage;
    }
    return named;
}
