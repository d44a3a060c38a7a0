// The handout agrees with the kit: its links lead somewhere, it lists every kind of finding, and
// its budgets are those of stages.json. tests/self checks the sections that hints name.
#include "fail.h"
#include "files.h"
#include "kit.h"
#include "manifest.h"
#include "workspace.h"

#include <check.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const Manifest *manifest;

static const char *contents(const char *path) {
    const char *whole = file_read(path, NULL);
    ck_assert_msg(whole, "%s is missing", path);
    return whole;
}

// A page's lines, but for those in code blocks.
static Words prose(const char *path) {
    const Words lines = words_split(contents(path), "\n");
    Words kept = {0};
    bool is_code = false;
    for (size_t i = 0; i < lines.count; i++) {
        if (text_starts(lines.items[i], "```"))
            is_code = !is_code;
        else if (!is_code)
            words_add(&kept, lines.items[i]);
    }
    return kept;
}

// The text under a heading such as "## Budgets", up to the next of any level, or NULL.
static const char *section(const char *page, const char *heading) {
    const char *start = strstr(page, text("\n%s\n", heading));
    if (!start) return NULL;
    const char *end = strstr(start + 1, "\n##");
    return end ? text("%.*s", (int)(end - start), start) : start;
}

// Every stretch of `whole` between an `open` and the next `close`.
static Words enclosed(const char *whole, const char *open, const char *close) {
    Words found = {0};
    for (const char *end; (whole = strstr(whole, open)); whole = end + strlen(close)) {
        whole += strlen(open);
        if (!(end = strstr(whole, close))) break;
        words_add(&found, text("%.*s", (int)(end - whole), whole));
    }
    return found;
}

// As GitHub makes them: lower case, hyphens for spaces, and no other punctuation.
static Words anchors(const char *path) {
    const Words lines = prose(path);
    Words found = {0};
    for (size_t i = 0; i < lines.count; i++) {
        if (lines.items[i][0] != '#') continue;
        const char *c = lines.items[i] + strspn(lines.items[i], "# ");
        char *anchor = text_allocate(strlen(c) + 1), *end = anchor;
        for (; *c; c++)
            if (isalnum((unsigned char)*c) || strchr(" -_", *c))
                *end++ = *c == ' ' ? '-' : tolower(*c);
        words_add(&found, anchor);
    }
    return found;
}

static void check_links(const char *page) {
    const Words parts = words_split(words_join(prose(page), "\n"), "`");
    Words outside_code = {0};
    for (size_t i = 0; i < parts.count; i += 2) words_add(&outside_code, parts.items[i]);
    const Words links = enclosed(words_join(outside_code, ""), "](", ")");
    for (size_t i = 0; i < links.count; i++) {
        const char *link = links.items[i], *anchor = strchr(link, '#');
        if (text_starts(link, "https://")) continue;
        const char *file = text("%.*s", (int)strcspn(link, "#"), link);
        const char *target = *file ? path_join(path_folder(page), file) : page;
        ck_assert_msg(is_file(target) || is_folder(target), "%s links to %s", page, link);
        ck_assert_msg(!anchor || words_contain(anchors(target), anchor + 1),
                      "%s links to %s, but there is no such section", page, link);
    }
}

START_TEST(every_link_leads_somewhere) {
    const Words names = folder_list(kit_data("handout"));
    for (size_t i = 0; i < names.count; i++)
        if (text_ends(names.items[i], ".md"))
            check_links(path_join(kit_data("handout"), names.items[i]));
}
END_TEST

START_TEST(every_kind_of_finding_is_explained) {
    static const char *const kinds[] = {
#define KIND(enumerator, name, severity) name,
#include "kinds.def"
#undef KIND
    };
    const char *page = contents(kit_data("handout/findings.md"));
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        const char *entry = section(page, text("### %s", kinds[i]));
        ck_assert_msg(entry && strstr(entry, "**Cause.**") && strstr(entry, "**Cure.**"),
                      "handout/findings.md does not explain %s", kinds[i]);
        ck_assert_msg(strstr(page, text("[%s](#%s)", kinds[i], kinds[i])),
                      "the table in handout/findings.md lacks %s", kinds[i]);
        ck_assert_msg(!strstr(entry, "<!-- mistake:") || strstr(entry, text("[%s]\n", kinds[i])),
                      "the message under %s is of another kind", kinds[i]);
    }
    ck_assert_uint_eq(enclosed(page, "\n### ", "\n").count, LENGTH(kinds));
}
END_TEST

// The budget with most words, all of which the label has. So "rows global traffic" is
// `rows.traffic`, and "serial depth" is `serial_depth`, not `depth`.
static const Budget *budget_called(const Stage *stage, const char *label) {
    const Words said = words_split(label, " ");
    const Budget *best = NULL;
    size_t most = 0;
    for (const Budget *b = stage->budgets; b < stage->budgets + stage->budget_count; b++) {
        const Words name = words_split(b->counter, "._");
        size_t found = 0;
        while (found < name.count && words_contain(said, name.items[found])) found++;
        if (found == name.count && found > most) best = b, most = found;
    }
    return best;
}

START_TEST(a_chapter_states_the_budgets_that_are_enforced) {
    const Stage *stage = &manifest->stages[_i];
    const char *budgets = section(contents(kit_data(stage->chapter)), "## Budgets");
    ck_assert_msg(budgets && strstr(budgets, text("At %s ", text_figure(stage->budget_items))),
                  "%s does not say that its budgets hold at %zu items", stage->chapter,
                  stage->budget_items);

    bool is_stated[MAX_STAGE_LIST] = {false};
    const Words rows = words_split(budgets, "\n");
    for (size_t r = 0; r < rows.count; r++) {
        char label[64], limit[32];
        if (sscanf(rows.items[r], "| %63[a-z ]| %31[0-9.,] |", label, limit) != 2) continue;
        const Budget *budget = budget_called(stage, label);
        ck_assert_msg(budget && budget->enforced &&
                          strtod(text_replace(limit, ",", ""), NULL) == budget->limit,
                      "%s gives %s a budget of %s, but stages.json does not", stage->chapter, label,
                      limit);
        is_stated[budget - stage->budgets] = true;
    }
    for (int b = 0; b < stage->budget_count; b++)
        ck_assert_msg(is_stated[b] || !stage->budgets[b].enforced, "%s lacks the budget for %s",
                      stage->chapter, stage->budgets[b].counter);
}
END_TEST

// All the files of a stage, from "stages" or from "reference".
static const char *code_of(const Stage *stage, const char *root) {
    Words files = {0};
    for (int f = 0; f < stage->files.count; f++)
        words_add(&files,
                  contents(kit_data(text("%s/%s/%s", root, stage->folder, stage->files.at[f]))));
    return words_join(files, "\n");
}

START_TEST(a_skeleton_names_sections_of_its_chapter) {
    const Stage *stage = &manifest->stages[_i];
    const char *chapter = contents(kit_data(stage->chapter));
    const Words pointers = enclosed(code_of(stage, "stages"), "(\"", "\")");
    ck_assert_uint_gt(pointers.count, 0);
    for (size_t p = 0; p < pointers.count; p++) {
        const Words titles = enclosed(text("\"%s\"", pointers.items[p]), "\"", "\"");
        for (size_t t = 0; t < titles.count; t++)
            ck_assert_msg(section(chapter, text("## %s", titles.items[t])),
                          "%s has no section \"%s\"", stage->chapter, titles.items[t]);
    }
}
END_TEST

static int numbered_items(const char *whole) {
    int count = 0;
    while (whole && strstr(whole, text("\n%d. ", count + 1))) count++;
    return count;
}

START_TEST(a_chapter_is_whole_and_its_questions_have_answers) {
    static const char *const parts[] = {"The task", "Hints", "Usual mistakes", "Questions"};
    const Stage *stage = &manifest->stages[_i];
    const char *chapter = contents(kit_data(stage->chapter));
    for (size_t p = 0; p < LENGTH(parts); p++)
        ck_assert_msg(section(chapter, text("## %s", parts[p])), "%s has no section \"%s\"",
                      stage->chapter, parts[p]);
    ck_assert_msg(!strstr(section(chapter, "## Hints"), "```"), "a hint in %s gives code",
                  stage->chapter);

    const int questions = numbered_items(section(chapter, "## Questions"));
    ck_assert_int_gt(questions, 0);
    const char *answers = contents(kit_data(text("reference/%s/answers.md", stage->folder)));
    ck_assert_int_eq(numbered_items(answers), questions);
}
END_TEST

// Short lines, such as a barrier or a closing brace, are anybody's.
START_TEST(the_handout_quotes_no_line_of_a_solution) {
    enum { SHORTEST_TELLING_LINE = 32 };
    const Stage *stage = &manifest->stages[_i];
    const char *pages =
        text("%s%s", contents(kit_data(stage->chapter)), contents(kit_data("handout/findings.md")));
    const char *skeleton = code_of(stage, "stages");
    const Words lines = words_split(code_of(stage, "reference"), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " ");
        if (strlen(line) >= SHORTEST_TELLING_LINE && !strstr(skeleton, line))
            ck_assert_msg(!strstr(pages, line), "the handout gives away `%s`", line);
    }
}
END_TEST

int main(void) {
    Finding problem;
    if (!(manifest = manifest_load(kit_data("stages.json"), &problem)))
        fail_setup("", "%s", problem.message);
    const int stages = manifest->stage_count;

    TCase *tests = tcase_create("pages");
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, every_link_leads_somewhere);
    tcase_add_test(tests, every_kind_of_finding_is_explained);
    tcase_add_loop_test(tests, a_chapter_states_the_budgets_that_are_enforced, 0, stages);
    tcase_add_loop_test(tests, a_skeleton_names_sections_of_its_chapter, 0, stages);
    tcase_add_loop_test(tests, a_chapter_is_whole_and_its_questions_have_answers, 0, stages);
    tcase_add_loop_test(tests, the_handout_quotes_no_line_of_a_solution, 0, stages);
    Suite *suite = suite_create("handout");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
