// What `check` prints: a line for each stage, its counts, its first cause, and what to do next.
#include "outcome.h"

#include "health/health.h"
#include "kit.h"
#include "verbs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char green[] = "32", red[] = "31", yellow[] = "33";

static const char *coloured(const char *colour, const char *words) {
    if (!isatty(STDOUT_FILENO) || getenv("NO_COLOR")) return words;
    return text("\033[1;%sm%s\033[0m", colour, words);
}

static void print_heading(const Stage *stage) {
    printf("%sStage %d  %-36s ", isatty(STDOUT_FILENO) ? "\r\033[K" : "", stage->number,
           stage->title);
}

void report_running(const Stage *stage) {
    if (!isatty(STDOUT_FILENO)) return;
    print_heading(stage);
    fputs("checking...", stdout);
    fflush(stdout);
}

static bool cause_is(const StageOutcome *outcome, FindingKind kind) {
    Finding finding;
    return result_finding(outcome->cause, &finding) && finding.kind == kind;
}

static const char *where_it_passed(const StageOutcome *outcome) {
    if (result_verdict(outcome_test(outcome, "gpu")) != VERDICT_PASSED) return "on the simulator";
    if (result_verdict(outcome_test(outcome, "memcheck")) != VERDICT_PASSED)
        return "on the simulator and the GPU";
    return "on the simulator, the GPU and compute-sanitizer";
}

static const char *standing(const StageOutcome *outcome) {
    if (!outcome->cause) return text("%s %s", coloured(green, "passed"), where_it_passed(outcome));
    const char *name = result_text(outcome->cause, "test");
    const bool on_gpu = text_starts(name, "gpu") || text_equal(name, "memcheck");
    if (outcome->verdict == VERDICT_UNJUDGED)
        return text("%s%s", coloured(yellow, "could not judge"),
                    on_gpu ? " on the GPU; passed on the simulator" : "");
    if (cause_is(outcome, KIND_NOT_STARTED)) return coloured(yellow, "not started");
    if (cause_is(outcome, KIND_COMPILE_ERROR)) return coloured(red, "does not compile");
    const StageTest *test = stage_test(outcome->stage, name);
    return text("%s%s (%g of %g points)", coloured(red, "failed"),
                test     ? text(" \"%s\"", test->title)
                : on_gpu ? " on the GPU"
                         : "",
                outcome->points, stage_points(outcome->stage));
}

static double number(json_t *object, const char *field) {
    return json_number_value(json_object_get(object, field));
}

// The same counter at the same size, or NULL.
static json_t *counterpart(json_t *count, json_t *others) {
    for (size_t i = 0; i < json_array_size(others); i++) {
        json_t *other = json_array_get(others, i);
        if (text_equal(result_text(other, "counter"), result_text(count, "counter")) &&
            number(other, "n") == number(count, "n"))
            return other;
    }
    return NULL;
}

static void print_counts(const StageOutcome *outcome, const StageOutcome *before) {
    json_t *counts = outcome_counts(outcome), *earlier = outcome_counts(before);
    bool compares = false;
    for (size_t i = 0; i < json_array_size(counts); i++)
        compares |= counterpart(json_array_get(counts, i), earlier) != NULL;

    for (size_t i = 0; i < json_array_size(counts); i++) {
        json_t *count = json_array_get(counts, i), *other = counterpart(count, earlier);
        if (i == 0)
            printf("    %-41s %10s %10s%s\n", text("at %s items", text_figure(number(count, "n"))),
                   "count", "budget",
                   compares ? text("    stage %d", outcome->stage->number - 1) : "");
        const bool has_limit = json_is_number(json_object_get(count, "limit"));
        const char *unit = result_text(count, "unit");
        printf("    %-41s %10s %10s%s%s\n",
               text("%s%s", result_text(count, "label"), unit[0] ? text(" (%s)", unit) : ""),
               text_figure(number(count, "value")),
               has_limit ? text_figure(number(count, "limit")) : "-",
               other ? text(" %10s", text_figure(number(other, "value"))) : "",
               has_limit && number(count, "value") > number(count, "limit")
                   ? coloured(red, "  over")
                   : "");
    }
    json_decref(counts);
    json_decref(earlier);
}

// The compiler's text comes first: its errors, or the warnings that may explain a later failure.
void report_cause(const StageOutcome *outcome) {
    json_t *compile = outcome_test(outcome, "compile");
    if (compile != outcome->cause) show_compiler_text(result_text(compile, "output"), stdout);
    show_compiler_text(result_text(outcome->cause, "output"), stdout);
    Finding finding;
    if (!result_finding(outcome->cause, &finding)) return;
    if (compile != outcome->cause && strstr(result_text(compile, "output"), "warning"))
        finding_note(&finding, NULL,
                     "mend the compiler's warning above first: it may be the cause");
    finding_print(&finding, stdout);
}

static void print_replay(const Selection *selection, const StageOutcome *outcome) {
    json_t *smallest = json_object_get(outcome->cause, "smallest");
    if (!smallest || cause_is(outcome, KIND_NOT_STARTED)) return;
    // One call is not held to the budgets, but one tile's picture shows where the cost comes from.
    enum { TILE_ITEMS = 512 };
    const bool is_cost =
        cause_is(outcome, KIND_OVER_BUDGET) || cause_is(outcome, KIND_BANK_CONFLICT);
    const char *input = text("%d%s -n %.0f --pattern %s", outcome->stage->number,
                             selection->from_option, is_cost ? TILE_ITEMS : number(smallest, "n"),
                             text_quoted(result_text(smallest, "pattern")));
    const char *variant = result_text(smallest, "variant");
    if (variant[0]) input = text("%s --variant %s", input, text_quoted(variant));
    if (!is_cost) printf("  try that input alone:  %s check %s\n", kit_command(), input);
    if (verb_find("trace"))
        printf("  watch it step by step: %s trace %s%s -o trace.html\n", kit_command(), input,
               is_cost ? " --optimised" : "");
}

void report_outcome(const Selection *selection, const StageOutcome *outcome,
                    const StageOutcome *before) {
    print_heading(outcome->stage);
    puts(standing(outcome));
    print_counts(outcome, before);
    if (outcome->cause) putchar('\n');
    report_cause(outcome);
    print_replay(selection, outcome);
    if (outcome->cause) putchar('\n');
    fflush(stdout);
}

static void print_task(const Selection *selection, const Stage *stage) {
    printf("Next: read %s, then edit %s\n", path_shown(kit_data(stage->chapter)),
           path_shown(is_file(selection->from)
                          ? selection->from
                          : text("%s/%s/%s", selection->from, stage->folder, stage->files.at[0])));
}

void report_next_step(const Selection *selection, const StageOutcome *outcomes, int count) {
    for (int i = count; i < selection->stage_count; i++) {
        print_heading(selection->stages[i]);
        puts("to come");
    }
    const StageOutcome *stuck = NULL;
    for (int i = 0; i < count; i++)
        if (outcomes[i].verdict > (stuck ? stuck->verdict : VERDICT_PASSED)) stuck = &outcomes[i];
    if (count < selection->stage_count || !outcomes[count - 1].cause) putchar('\n');

    const Stage *next = manifest_stage(selection->manifest, outcomes[count - 1].stage->number + 1);
    if (stuck && cause_is(stuck, KIND_NOT_STARTED))
        print_task(selection, stuck->stage);
    else if (stuck && stuck->verdict == VERDICT_FAILED)
        printf("Next: mend that, then run %s check %d%s\n", kit_command(), stuck->stage->number,
               selection->from_option);
    else if (stuck)
        printf("Stage %d has neither passed nor failed.\n", stuck->stage->number);
    else if (next && !next->left_out && !selection->from_option[0])
        print_task(selection, next);
    else
        printf("%d %s passed.\n", count, count == 1 ? "stage" : "stages");
    fflush(stdout);
}
