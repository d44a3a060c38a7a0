// Solutions leave the checkout on purpose or not at all.
//
// packing.txt keeps reference/ out. This catches what a list cannot: a skeleton that the instructor
// has filled in, and a solution that was pasted or copied into a listed folder.
#include "export.h"

#include "fail.h"
#include "files.h"
#include "kit.h"

#include <string.h>

// A skeleton shares a few lines with its solution, and `}` or `#include` tell nothing.
enum { TELLING_RUN = 8, TELLING_LENGTH = 12 };

static const char override[] = "To hand it out all the same, add --allow-solutions";

// Without comments and spacing, so that a reformatted copy is found too.
static Words telling_lines(const char *contents) {
    const Words lines = words_split(contents, "\n");
    Words telling = {0};
    for (size_t i = 0; i < lines.count; i++) {
        char *line = text_allocate(strlen(lines.items[i]) + 1), *end = line;
        for (const char *c = lines.items[i]; *c && !text_starts(c, "//"); c++)
            if (!strchr(" \t\r", *c)) *end++ = *c;
        if (end - line >= TELLING_LENGTH && line[0] != '#') words_add(&telling, line);
    }
    return telling;
}

// Lines of the files that are handed out anyway neither count nor break a run.
static bool shares_a_run(Words secret, Words lines, Words public) {
    int run = 0;
    for (size_t i = 0; i < secret.count && run < TELLING_RUN; i++) {
        if (!words_contain(lines, secret.items[i]))
            run = 0;
        else if (!words_contain(public, secret.items[i]))
            run++;
    }
    return run == TELLING_RUN;
}

static const char *reference_folder(const Stage *stage) {
    return kit_data(path_join("reference", stage->folder));
}

static void require_not_copied(const char *secret_path, Bundle kit, const Words lines[],
                               Words public) {
    const char *contents = file_read(secret_path, NULL);
    const Words secret = telling_lines(contents ? contents : "");
    for (const BundleFile *file = kit.first; file; file = file->next)
        if (shares_a_run(secret, *lines++, public))
            fail_usage("%s holds a copy of %s, so nothing was exported.\n%s", file->path,
                       path_shown(secret_path), override);
}

static void require_not_started(const Stage *stage, Bundle kit) {
    const char *folder = path_join("stages", stage->folder);
    for (const BundleFile *file = kit.first; file; file = file->next)
        if (path_within(file->path, folder) && strstr(file->bytes, "NOT_STARTED")) return;
    fail_usage("%s is no longer a skeleton, so nothing was exported: it returns no NOT_STARTED.\n"
               "`git stash` puts your edits aside. %s",
               folder, override);
}

void require_no_solutions(const Syllabus *syllabus, Bundle kit) {
    size_t count = 0;
    for (const BundleFile *file = kit.first; file; file = file->next) count++;
    Words *lines = text_allocate(count * sizeof *lines), *next = lines;
    for (const BundleFile *file = kit.first; file; file = file->next)
        *next++ = telling_lines(file->bytes);

    Bundle solved = {0};
    Words public = {0};
    if (is_folder(kit_data("reference"))) add_solved_stages(syllabus, &solved);
    for (const BundleFile *file = solved.first; file; file = file->next)
        words_extend(&public, telling_lines(file->bytes));

    for (int i = 0; i < syllabus->manifest->stage_count; i++) {
        const Stage *stage = &syllabus->manifest->stages[i];
        if (syllabus->roles[stage->number] == ROLE_ASSIGNED) require_not_started(stage, kit);
        const Words names = folder_list(reference_folder(stage));
        for (size_t n = 0; n < names.count; n++)
            require_not_copied(path_join(reference_folder(stage), names.items[n]), kit, lines,
                               public);
    }
}

void add_solved_stages(const Syllabus *syllabus, Bundle *kit) {
    for (int i = 0; i < syllabus->manifest->stage_count; i++) {
        const Stage *stage = &syllabus->manifest->stages[i];
        if (syllabus->roles[stage->number] != ROLE_SOLVED) continue;
        if (!is_folder(reference_folder(stage)))
            fail_usage("--solved: this copy of the kit has no solution of stage %d", stage->number);
        for (int f = 0; f < stage->files.count; f++)
            bundle_put_copy(kit, text("stages/%s/%s", stage->folder, stage->files.at[f]),
                            path_join(reference_folder(stage), stage->files.at[f]));
    }
}
