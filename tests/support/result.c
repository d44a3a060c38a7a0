// Stores and prints test results.
#include "result.h"

#include <string.h>

static bool has_finding(const Result *result) {
    return result->verdict == VERDICT_FAILED || result->verdict == VERDICT_UNJUDGED;
}

static const char *result_path(const Workspace *workspace, const char *test) {
    return text("%s/%s.json", workspace->out, test);
}

Result result_of(Finding finding) {
    if (finding.severity == SEVERITY_UNJUDGED)
        return (Result){.verdict = VERDICT_UNJUDGED, .finding = finding};
    finding.severity = SEVERITY_ERROR;  // what only warns in `scanlab run` fails a stage
    return (Result){.verdict = VERDICT_FAILED, .finding = finding};
}

// A compiler quotes the source, which may hold control characters, or bytes that are not UTF-8.
static json_t *printable(const char *output) {
    enum { MOST_BYTES = 16384 };
    char *copy = text("%.*s", MOST_BYTES, output ? output : "");
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') *c = ' ';
    return json_text(copy);
}

static json_t *count_to_json(const Stage *stage, const Count *count) {
    const Budget *budget = count->budget;
    return json_pack("{s:s, s:s, s:s, s:f, s:o, s:I}", "counter", budget->counter, "label",
                     count->label, "unit", count->unit, "value", count->value, "limit",
                     budget->enforced ? json_real(budget->limit) : json_null(), "n",
                     (json_int_t)stage->budget_items);
}

static json_t *result_to_json(const Workspace *workspace, const char *test, const Result *result) {
    json_t *findings = json_array(), *counts = json_array(), *smallest = NULL;
    if (has_finding(result)) json_array_append_new(findings, finding_to_json(&result->finding));
    for (int i = 0; i < result->count_count; i++)
        json_array_append_new(counts, count_to_json(workspace->stage, &result->counts[i]));
    if (result->failing_pattern)
        smallest = json_pack("{s:I, s:s, s:s*}", "n", (json_int_t)result->failing_n, "pattern",
                             result->failing_pattern, "variant",
                             *result->failing_variant ? result->failing_variant : NULL);
    return json_pack("{s:i, s:i, s:s, s:s, s:I, s:o, s:o, s:o*, s:o, s:o*}", "format",
                     RESULT_FORMAT, "stage", workspace->stage->number, "test", test, "verdict",
                     verdict_name(result->verdict), "seed", (json_int_t)workspace->seed, "findings",
                     findings, "counts", counts, "smallest", smallest, "output",
                     printable(result->output), "source",
                     result->source ? printable(result->source) : NULL);
}

int result_publish(const Workspace *workspace, const char *test, const Result *result) {
    json_t *json = result_to_json(workspace, test, result);
    const char *output = json_string_value(json_object_get(json, "output"));
    printf("%s%s", output, !*output || text_ends(output, "\n") ? "" : "\n");
    for (const Count *count = result->counts; count < result->counts + result->count_count; count++)
        printf("%s: %.10g%s%s%s\n", count->label, count->value, *count->unit ? " " : "",
               count->unit,
               count->budget->enforced ? text(" (budget %.10g)", count->budget->limit) : "");
    if (has_finding(result)) finding_print(&result->finding, stdout);
    fflush(stdout);
    file_write_json(result_path(workspace, test), json);
    return result->verdict == VERDICT_SKIPPED ? STATUS_SKIPPED
                                              : (int)verdict_status(result->verdict);
}

bool result_load(const Workspace *workspace, const char *test, Result *result) {
    json_t *json = json_load_file(result_path(workspace, test), 0, NULL), *findings;
    const char *verdict, *source = "";
    *result = (Result){0};
    bool known = json_unpack(json, "{s:s, s:o, s?s}", "verdict", &verdict, "findings", &findings,
                             "source", &source) == 0;
    if (known) {
        result->verdict = verdict_named(verdict);
        result->source = text("%s", source);
        known = !has_finding(result) ||
                finding_from_json(json_array_get(findings, 0), &result->finding);
    }
    json_decref(json);
    return known;
}

void result_forget(const Workspace *workspace, const char *test) {
    path_remove(result_path(workspace, test));
}
