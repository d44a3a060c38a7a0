#include "shrink.h"

enum { MOST_ITEMS = 10000000 };
static size_t items_spent;

void start_probing(void) { items_spent = 0; }
bool may_probe(void) { return items_spent < MOST_ITEMS; }

bool is_wrong_output(FindingKind kind) {
    static const FindingKind kinds[] = {
        KIND_WRONG_RESULT,      KIND_OUTPUT_UNWRITTEN, KIND_INCLUSIVE_RESULT,
        KIND_SAME_TILE,         KIND_ROOT_NOT_CLEARED, KIND_OPERAND_FROM_INPUT,
        KIND_OFFSETS_MISSING,   KIND_OFFSETS_DOUBLED,  KIND_OFFSETS_SHIFTED,
        KIND_OFFSETS_UNSCANNED, KIND_EXCLUSIVE_RESULT, KIND_WRONG_DIRECTION,
        KIND_WRONG_OPERATOR,    KIND_WRONG_IDENTITY,   KIND_OPERAND_ORDER,
        KIND_ROWS_JOINED,       KIND_COLUMNS_UNSUMMED, KIND_SORT_ORDER,
        KIND_WRONG_UP_SWEEP,    KIND_WRONG_DOWN_SWEEP, KIND_OFFSETS_PARTIAL,
        KIND_OFFSETS_OVERWRITE};
    for (size_t i = 0; i < LENGTH(kinds); i++)
        if (kinds[i] == kind) return true;
    return false;
}

static bool fails_alike(const Record *probe, const Record *failure) {
    const FindingKind a = probe->finding.kind, b = failure->finding.kind;
    return probe->has_failed && (a == b || (is_wrong_output(a) && is_wrong_output(b)));
}

Record probe_with(const Record *failure, Trial trial) {
    items_spent += trial.n;
    Record record = fork_trial(failure->runner, trial);
    // One endless probe is slow enough.
    if (record.has_failed && record.finding.kind == KIND_TIMEOUT) items_spent = MOST_ITEMS;
    return record;
}

Record probe(const Record *failure, size_t n, Pattern pattern) {
    Trial trial = failure->trial;
    trial.n = n;
    trial.pattern = pattern;
    return probe_with(failure, trial);
}

// Replaces the failure with the probe if that fails in the same way.
static bool adopt(Record *failure, size_t n, Pattern pattern) {
    const Record record = probe(failure, n, pattern);
    if (fails_alike(&record, failure)) *failure = record;
    return fails_alike(&record, failure);
}

// 0 to 9, then each power of two and the size after it: where scans break.
static size_t next_size(size_t n) {
    if (n < 9 || (n & (n - 1)) == 0) return n + 1;
    return 2 * (n - 1);
}

bool shrink_size(Record *failure) {
    const Pattern pattern = failure->trial.pattern;
    size_t passing = 0;
    for (size_t n = 0; n < failure->trial.n; passing = n, n = next_size(n)) {
        if (items_spent + n > MOST_ITEMS) return false;
        if (adopt(failure, n, pattern)) break;
    }
    while (passing + 1 < failure->trial.n) {
        const size_t middle = passing + (failure->trial.n - passing) / 2;
        if (items_spent + middle > MOST_ITEMS) return false;
        if (!adopt(failure, middle, pattern)) passing = middle;
    }
    return true;
}

void simplify_input(Record *failure) {
    for (Pattern pattern = PATTERN_ONES; pattern < failure->trial.pattern; pattern++)
        if (may_probe() && adopt(failure, failure->trial.n, pattern)) return;
}

bool simplify_variant(Record *failure) {
    bool has_changed = false;
    Trial trial = failure->trial;
    for (size_t step = 0; may_probe() && variant_simplify(&trial.variant, step);
         step++, trial = failure->trial) {
        if (variant_settle(&trial.variant) ||
            text_equal(variant_words(trial.variant), variant_words(failure->trial.variant)))
            continue;
        const Record record = probe_with(failure, trial);
        if (!fails_alike(&record, failure)) continue;
        *failure = record;
        has_changed = true;
    }
    return has_changed;
}
