// A recipe from the command line.
#include "program.h"

#include "fail.h"
#include "files.h"
#include "toolchain.h"
#include "unit.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

static const char *checked_source(const char *name) {
    if (access(name, R_OK) != 0)
        fail_usage("cannot read %s: %s%s", name, strerror(errno),
                   unit_language(name) ? "" : ". The program's own arguments go after --");
    if (!is_file(name) || !unit_language(name))
        fail_usage("%s is not a .cu, .cpp or .c file. The program's own arguments go after --",
                   name);
    const char *path = path_absolute(name);
    require_wrappable(path);
    size_t size = 0;
    const char *bytes = file_read(path, &size);
    if (bytes && size > 1 && (text_starts(bytes, "\xff\xfe") || text_starts(bytes, "\xfe\xff")))
        fail_usage("%s is saved as UTF-16, which nvcc cannot read: save it as UTF-8", name);
    return path;
}

Recipe recipe_from(const Arguments *arguments) {
    Recipe recipe = {.defines = option_values(arguments, "D"),
                     .standard = option_value(arguments, "std")};
    if (!arguments->operands.count) fail_usage("name a .cu file");
    for (size_t i = 0; i < arguments->operands.count; i++) {
        const char *source = checked_source(arguments->operands.items[i]);
        if (!words_contain(recipe.sources, source)) words_add(&recipe.sources, source);
    }
    for (size_t i = 0; i < recipe.defines.count; i++) {
        const char *define = recipe.defines.items[i];
        if (!isalpha((unsigned char)define[0]) && define[0] != '_')
            fail_usage("-D takes a macro's name, not '%s'", define);
    }
    const Words folders = option_values(arguments, "I");
    for (size_t i = 0; i < folders.count; i++)
        words_add(&recipe.include_folders, path_absolute(folders.items[i]));
    const Words standards = WORDS("c++11", "c++14", "c++17", "c++20");
    if (recipe.standard && !words_contain(standards, recipe.standard))
        fail_usage("--std takes one of %s", words_join(standards, ", "));
    return recipe;
}
