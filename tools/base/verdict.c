// Verdicts.
#include "verdict.h"

#include "text.h"

static const char *const names[] = {"skipped", "passed", "unjudged", "failed"};

const char *verdict_name(Verdict verdict) { return names[verdict]; }

Verdict verdict_named(const char *name) {
    for (Verdict verdict = VERDICT_SKIPPED; name && verdict <= VERDICT_FAILED; verdict++)
        if (text_equal(names[verdict], name)) return verdict;
    return VERDICT_UNJUDGED;
}

Verdict verdict_of(ExitStatus status) {
    if (status == STATUS_PASSED) return VERDICT_PASSED;
    return status == STATUS_FAULT ? VERDICT_FAILED : VERDICT_UNJUDGED;
}

ExitStatus verdict_status(Verdict verdict) {
    if (verdict == VERDICT_PASSED) return STATUS_PASSED;
    return verdict == VERDICT_FAILED ? STATUS_FAULT : STATUS_UNJUDGED;
}

const char *result_text(json_t *result, const char *field) {
    const char *value = json_string_value(json_object_get(result, field));
    return value ? value : "";
}

Verdict result_verdict(json_t *result) { return verdict_named(result_text(result, "verdict")); }
