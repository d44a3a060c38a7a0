// The docs link to files that a student's copy lacks, such as the instructors' page.
#include "export.h"

#include "files.h"
#include "kit.h"

#include <regex.h>
#include <string.h>
#include <unistd.h>

// A link's target as a path from the kit's root.
static const char *resolve(const char *page, const char *target) {
    const Words parts = words_split(path_join(path_folder(page), target), "/");
    Words path = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (text_equal(parts.items[i], "..") && path.count)
            path.count--;
        else if (!text_equal(parts.items[i], "."))
            words_add(&path, parts.items[i]);
    }
    return words_join(path, "/");
}

static const char *matched(const char *whole, regmatch_t match) {
    return text("%.*s", (int)(match.rm_eo - match.rm_so), whole + match.rm_so);
}

void unlink_absent(Bundle *bundle) {
    // [LABEL](TARGET#SECTION). Only a target that the full kit has is taken for a link, since
    // code such as `table[i](x)` looks the same.
    enum { WHOLE, LABEL, TARGET, GROUPS };
    regex_t link;
    regcomp(&link, "\\[([^][]+)\\]\\(([^#:() ]+)[^:() ]*\\)", REG_EXTENDED);
    for (BundleFile *page = bundle->first; page; page = page->next) {
        if (!text_ends(page->path, ".md")) continue;
        regmatch_t match[GROUPS];
        for (const char *rest = page->bytes; regexec(&link, rest, GROUPS, match, 0) == 0;
             rest += match[WHOLE].rm_eo) {
            const char *target = resolve(page->path, matched(rest, match[TARGET]));
            if (bundle_holds(*bundle, target) || access(kit_data(target), F_OK) != 0) continue;
            page->bytes =
                text_replace(page->bytes, matched(rest, match[WHOLE]), matched(rest, match[LABEL]));
        }
        page->size = strlen(page->bytes);
    }
    regfree(&link);
}
