// judge-case TABLE.json NAME...|--quick|--slow: grades those mutants or honest solutions, and
// checks each verdict. Cases of one run compile only what they alter.
//
// A table is a list of cases:
//
//   name, stage   every case has these
//   why           the mistake, for the reader
//   slow          true to leave it to `scanlab test --all`
//   from          the folder of the solution to start from; reference if absent
//   file          the file to alter, from the stage's folder; its first file if absent
//   base          a file of the kit to put in that file's place
//   edits         pairs of a text that occurs exactly once and its replacement
//   tree_rule     true to switch that rule on
//   kind          the finding that it must get; if absent, it must pass
//   at, says      text that the finding's source line, or the printed finding, must have
//   smallest      the n that it must be shrunk to
#include "attempt.h"
#include "fail.h"
#include "kit.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *why, *from, *file, *base, *kind, *at, *says;
    int stage, slow, tree_rule, smallest;
    json_t *edits;
} Case;

static Case read_case(const char *table, json_t *cases, size_t i) {
    json_error_t error;
    Case c = {.from = "reference", .smallest = -1};
    if (json_unpack_ex(json_array_get(cases, i), &error, JSON_STRICT,
                       "{s:s, s:i, s?s, s?b, s?s, s?s, s?s, s?o, s?b, s?s, s?s, s?s, s?i}", "name",
                       &c.name, "stage", &c.stage, "why", &c.why, "slow", &c.slow, "from", &c.from,
                       "file", &c.file, "base", &c.base, "edits", &c.edits, "tree_rule",
                       &c.tree_rule, "kind", &c.kind, "at", &c.at, "says", &c.says, "smallest",
                       &c.smallest) != 0)
        fail_setup("", "%s, case %zu: %s", table, i + 1, error.text);
    return c;
}

static const char *edited(const char *source, json_t *edit) {
    const char *old, *new;
    if (json_unpack(edit, "[ss!]", &old, &new) != 0) fail_setup("", "an edit is not two strings");
    const char *match = strstr(source, old);
    if (!match || strstr(match + 1, old))
        fail_setup("the reference has changed: mend the edit", "\"%s\" occurs %s", old,
                   match ? "more than once" : "nowhere");
    return text("%.*s%s%s", (int)(match - source), source, new, match + strlen(old));
}

static void alter(const Workspace *workspace, const Case *c) {
    const Stage *stage = workspace->stage;
    const char *path = workspace_source(workspace, stage, c->file ? c->file : stage->files.at[0]);
    const char *source = file_read(c->base ? kit_data(c->base) : path, NULL);
    if (!source) fail_system("read", c->base ? c->base : path);
    for (size_t i = 0; i < json_array_size(c->edits); i++)
        source = edited(source, json_array_get(c->edits, i));
    file_write(path, source, strlen(source));
}

// What the grade lacks, or NULL.
static const char *shortfall(const Case *c, const Grade *grade) {
    const Finding *finding = &grade->result.finding;
    if (!c->kind) return grade->result.verdict == VERDICT_PASSED ? NULL : "a pass";
    if (grade->result.verdict != VERDICT_FAILED ||
        !text_equal(finding_kind_name(finding->kind), c->kind))
        return text("a failure as %s", c->kind);
    if (c->at && !strstr(finding->where.text, c->at)) return text("a line with \"%s\"", c->at);
    if (c->says && !strstr(grade->output, c->says)) return text("the words \"%s\"", c->says);
    if (c->smallest >= 0 && !strstr(grade->output, text("smallest failing n = %d,", c->smallest)))
        return text("n = %d as the smallest failure", c->smallest);
    return strstr(finding->help, "(handout/") ? NULL : "a hint that names its handout section";
}

static bool is_judged_rightly(const Case *c) {
    unsetenv("SCANLAB_MANIFEST");
    if (c->tree_rule) attempt_switch_tree_rule_on();
    const Workspace workspace = attempt_open(c->stage, c->from);
    alter(&workspace, c);
    const Grade grade = attempt_grade(&workspace, c->file && text_starts(c->file, "../"));
    printf("case %s\n%s", c->name, grade.output);
    const char *expected = shortfall(c, &grade);
    if (expected) printf("MISJUDGED: %s should get %s\n", c->name, expected);
    fflush(stdout);
    return !expected;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: judge-case TABLE.json NAME...|--quick|--slow\n", stderr);
        return STATUS_USAGE;
    }
    json_error_t error;
    json_t *cases = json_load_file(argv[1], JSON_REJECT_DUPLICATES, &error);
    if (!cases) fail_setup("", "%s:%d: %s", argv[1], error.line, error.text);
    bool are_all_right = true;
    for (char **wanted = argv + 2; *wanted; wanted++) {
        size_t graded = 0;
        for (size_t i = 0; i < json_array_size(cases); i++) {
            const Case c = read_case(argv[1], cases, i);
            if (!text_equal(*wanted, c.name) && !text_equal(*wanted, c.slow ? "--slow" : "--quick"))
                continue;
            are_all_right &= is_judged_rightly(&c);
            graded++;
        }
        if (graded == 0) fail_setup("", "%s has no case for %s", argv[1], *wanted);
    }
    return are_all_right ? STATUS_PASSED : STATUS_FAULT;
}
