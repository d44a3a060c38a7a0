// mutate STAGE [EVERY [FOLDER]]: makes each small mechanical change, or every EVERY-th, to the
// stage's reference, or to its solution in another folder of the kit, and grades it.
//
// A mutant that passes must be listed in equivalent.json, by its changed line, with the reason why
// it is still a right solution. Any other survivor is a hole in the tests, and fails this program.
#include "attempt.h"
#include "fail.h"
#include "kit.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

// Each match of a pattern, outside comments, is one mutant. \1 and \2 are its groups.
static const struct {
    const char *pattern, *replacement;
} operators[] = {
    // Drop a barrier.
    {"__sync(threads|warp)\\(\\);", ";"},
    {"__threadfence\\(\\);", ";"},
    // Move a bound by one.
    {" < ", " <= "},
    {" > ", " >= "},
    {" (<|>)= ", " \\1 "},
    {"( < [A-Za-z_]+)([;) ])", "\\1 - 1\\2"},
    {" [-+] 1\\>", ""},
    {"= 0\\>", "= 1"},
    {"= 1\\>", "= 2"},
    {": 0;", ": 1;"},
    // Drop a guard, or an error check.
    {"if \\([^()]*\\)( [^r])", "if (true)\\1"},
    {"if \\([^()]*\\) return", "if (false) return"},
    {"= [a-z_ +]+ < n \\?", "= true ?"},
    {"CUDA_TRY\\(", "("},
    {"return cudaGetLastError\\(\\)", "return cudaSuccess"},
    // Swap operands.
    {"([[(])left([])])", "\\1right\\2"},
    {"([[(])right([])])", "\\1left\\2"},
    {"\\<first(]|\\)| <)", "second\\1"},
    {"\\<second(]|\\)| <)", "first\\1"},
    {"\\((out|offsets), (totals|offsets),", "(\\2, \\1,"},
    {"(threadIdx|blockIdx)\\.x", "0"},
    {"op\\(([^(),]+), ([^(),]+)\\)", "op(\\2, \\1)"},
    {"op\\.identity\\(\\)", "T{}"},
    {" \\+= ", " = "},
    {" - stride", " + stride"},
    // Change a launch argument.
    {"<<<([^,]+),", "<<<\\1 + 1,"},
    {"<<<([^,]+),", "<<<\\1 - 1,"},
    {"(<<<[^,]+, [^,>]+)", "\\1 - 1"},
    {"(<<<[^,]+, [^,>]+)", "\\1 * 2"},
    {"<<<([^,]+), ([^,>]+)", "<<<\\2, \\1"},
    {", stream>>>", ", 0>>>"},
    {" \\* sizeof\\(int\\)", ""},
    {"(sizeof\\(int\\))", "\\1 - 1"},
};

enum { MAX_GROUPS = 3 };

typedef struct {
    const Workspace *workspace;
    const json_t *equivalent;
    uint64_t every;
    unsigned seen, graded, caught, stillborn, known_survivors, holes;
} Campaign;

static const char *substitute(const char *replacement, const char *subject,
                              const regmatch_t *groups) {
    const char *result = "";
    for (const char *c = replacement; *c; c++) {
        if (*c != '\\') {
            result = text("%s%c", result, *c);
            continue;
        }
        const regmatch_t group = groups[*++c - '0'];
        result = text("%s%.*s", result, (int)(group.rm_eo - group.rm_so), subject + group.rm_so);
    }
    return result;
}

static void grade_mutant(Campaign *campaign, const char *path, const char *source,
                         const char *line) {
    file_write(path, source, strlen(source));
    const Result result = attempt_grade(campaign->workspace, false).result;
    line += strspn(line, " ");
    const char *verdict = finding_kind_name(result.finding.kind);
    campaign->graded++;
    if (result.verdict == VERDICT_FAILED) {
        *(result.finding.kind == KIND_COMPILE_ERROR ? &campaign->stillborn : &campaign->caught) +=
            1;
    } else if (result.verdict == VERDICT_PASSED && json_object_get(campaign->equivalent, line)) {
        verdict = "equivalent";
        campaign->known_survivors++;
    } else {
        verdict = result.verdict == VERDICT_PASSED ? "SURVIVED" : "COULD NOT JUDGE";
        campaign->holes++;
    }
    printf("%-22s %s\n", verdict, line);
    fflush(stdout);
}

static void mutate_line(Campaign *campaign, const char *path, const char *source,
                        const char *start) {
    const char *line = text("%.*s", (int)strcspn(start, "\n"), start);
    const char *comment = strstr(line, "//");
    const char *code = text("%.*s", (int)(comment ? (size_t)(comment - line) : strlen(line)), line);
    for (size_t i = 0; i < LENGTH(operators); i++) {
        regex_t regex;
        if (regcomp(&regex, operators[i].pattern, REG_EXTENDED) != 0) abort();
        regmatch_t groups[MAX_GROUPS];
        for (const char *rest = code; regexec(&regex, rest, MAX_GROUPS, groups, 0) == 0;
             rest += groups[0].rm_eo) {
            if (campaign->seen++ % campaign->every != 0) continue;
            const int from = (int)(rest - code + groups[0].rm_so);
            const char *changed =
                text("%.*s%s%s", from, line, substitute(operators[i].replacement, rest, groups),
                     line + (rest - code) + groups[0].rm_eo);
            grade_mutant(
                campaign, path,
                text("%.*s%s%s", (int)(start - source), source, changed, start + strlen(line)),
                changed);
        }
        regfree(&regex);
    }
}

int main(int argc, char **argv) {
    uint64_t number, every = 1;
    if (argc < 2 || argc > 4 || !parse_number(argv[1], &number) || number > MAX_STAGES ||
        (argc >= 3 && (!parse_number(argv[2], &every) || every == 0))) {
        fputs("usage: mutate STAGE [EVERY [FOLDER]]\n", stderr);
        return STATUS_USAGE;
    }
    const Workspace workspace = attempt_open((int)number, argc == 4 ? argv[3] : "reference");
    const char *list = kit_data("tests/mutants/equivalent.json");
    Campaign campaign = {&workspace, json_load_file(list, 0, NULL), .every = every};
    if (!campaign.equivalent) fail_setup("", "%s is not JSON", list);

    for (int i = 0; i < workspace.stage->files.count; i++) {
        const char *path =
            workspace_source(&workspace, workspace.stage, workspace.stage->files.at[i]);
        const char *source = file_read(path, NULL);
        for (const char *line = source; *line; line += strcspn(line, "\n"), line += *line == '\n')
            mutate_line(&campaign, path, source, line);
        file_write(path, source, strlen(source));
    }
    printf("%u mutants: %u caught, %u did not compile, %u equivalent, %u unexplained\n",
           campaign.graded, campaign.caught, campaign.stillborn, campaign.known_survivors,
           campaign.holes);
    return campaign.holes == 0 && campaign.caught > 0 ? STATUS_PASSED : STATUS_FAULT;
}
