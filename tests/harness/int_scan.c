// Compares a scan's output with the right one, exactly.
#include "int_scan.h"

#include "backend.h"

#include <stdlib.h>
#include <string.h>

// On a short or regular input, different mistakes give the same output.
static bool can_betray_cause(const Trial *trial) {
    return trial->pattern == PATTERN_RANDOM && trial->n >= 64;
}

// Small numbers are exact in a float, and each rounding of a large one is off by 2^-24 of it at
// most.
static bool looks_rounded(const ScanOutput *scan) {
    for (size_t i = 0; i < scan->n; i++)
        if (llabs((long long)scan->got[i] - scan->expected[i]) > llabs(scan->expected[i]) >> 20)
            return false;
    return true;
}

static bool is_all_zero(const ScanOutput *scan) {
    for (size_t i = 0; i < scan->n; i++)
        if (scan->got[i] != 0) return false;
    return true;
}

// What can be said of an output that no one mistake explains.
static const char *narrower_topic(const Trial *trial, const ScanOutput *scan, FindingKind kind,
                                  size_t wrong) {
    if (kind == KIND_OUTPUT_UNWRITTEN && !backend_is_gpu && session.record->bytes_stored == 0)
        return "nothing stored";
    if (kind != KIND_WRONG_RESULT) return NULL;
    if (looks_rounded(scan)) return "rounded";
    if (can_betray_cause(trial) && is_all_zero(scan)) return "all zero";
    return wrong >= scan->tile ? "wrong in a later tile" : NULL;
}

void expect_exclusive_sum(const Trial *trial, const int *in, const int *got) {
    const size_t n = trial->n;
    size_t wrong = 0;
    for (int sum = 0; wrong < n && got[wrong] == sum; wrong++) sum += in[wrong];
    if (wrong == n && !session.is_trying) return;

    int *expected = text_allocate(n * sizeof(int));
    for (size_t i = 1; i < n; i++) expected[i] = expected[i - 1] + in[i - 1];
    const ScanOutput scan = {n, in, expected, got, tile_items(&session.record->first_launch, n)};
    if (wrong == n) {
        printf("n = %zu, with %s: the result is right%s\n", n, pattern_description(trial->pattern),
               scan_excerpt(&scan, 0, 16));
        return;
    }

    FindingKind kind = KIND_WRONG_RESULT;
    const char *message =
        text("out[%zu] is %d, but should be %d", wrong, got[wrong], expected[wrong]);
    if (is_poison(got[wrong])) {
        kind = KIND_OUTPUT_UNWRITTEN;
        size_t end = wrong;
        while (end < n && is_poison(got[end])) end++;
        message = end == wrong + 1 ? text("out[%zu] is never written", wrong)
                                   : text("out[%zu] to out[%zu] are never written", wrong, end - 1);
    } else if (can_betray_cause(trial)) {
        find_cause(&scan, &kind, &message);
    }
    const SourceLine where = source_line(session.source, 0);
    Finding finding = finding_new(kind, &where, "%s", message);
    finding_note(&finding, NULL, "%s", scan_excerpt(&scan, wrong, session.is_trying ? 12 : 8));
    fail_trial(finding, narrower_topic(trial, &scan, kind, wrong));
}
