// One sort: its keys, its verdict, and the mistakes that its output can betray.
//
// Each value is its key's first index, so the values say where every key came from.
#include "common/judge_scan.h"
#include "compact_sort_jobs.h"

#include <stdlib.h>
#include <string.h>

enum { KEYS, VALUES };

// Random keys are 199 different ones, 0 and 2^32 - 1 among them, so that many are equal.
static uint32_t key(const Trial *trial, size_t i, int plain) {
    if (trial->pattern == PATTERN_LARGE) return (uint32_t)random_at(i);
    const bool is_scrambled = trial->pattern == PATTERN_RANDOM && plain != 0 && plain != -1;
    return is_scrambled ? (uint32_t)random_at((uint64_t)plain) : (uint32_t)plain;
}

static Buffers describe(const Trial *trial) {
    const size_t n = trial->n, bytes = sizeof(uint32_t);
    const int *plain = trial_input(trial);
    uint32_t *keys = text_allocate(n * bytes), *values = text_allocate(n * bytes);
    for (size_t i = 0; i < n; i++) {
        keys[i] = key(trial, i, plain[i]);
        values[i] = (uint32_t)i;
    }
    const Variant *variant = &trial->variant;
    return (Buffers){
        {[KEYS] = {"keys", bytes, n, (Byte *)keys, .skew_bytes = variant->in_skew * bytes},
         [VALUES] = {"values", bytes, n, (Byte *)values, .skew_bytes = variant->out_skew * bytes}},
        variant->has_values ? 2 : 1};
}

typedef struct {
    uint32_t *keys, *values;
} Sorted;

static int by_size(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

// Sorts stably by the bits of `mask`, once those of `flip` are flipped.
static Sorted sorted_by(const uint32_t *keys, size_t n, uint32_t mask, uint32_t flip) {
    uint64_t *order = text_allocate(n * sizeof *order);
    for (size_t i = 0; i < n; i++) order[i] = (uint64_t)((keys[i] ^ flip) & mask) << 32 | i;
    qsort(order, n, sizeof *order, by_size);
    const Sorted sorted = {text_allocate(n * sizeof *keys), text_allocate(n * sizeof *keys)};
    for (size_t i = 0; i < n; i++) {
        sorted.values[i] = (uint32_t)order[i];
        sorted.keys[i] = keys[sorted.values[i]];
    }
    return sorted;
}

static bool predicts(const Buffer *keys, uint32_t mask, uint32_t flip) {
    const Sorted sorted = sorted_by((const uint32_t *)keys->before, keys->n, mask, flip);
    return memcmp(sorted.keys, keys->after, keys->n * sizeof(uint32_t)) == 0;
}

static const char *other_order(const Buffer *keys) {
    if (predicts(keys, 0, 0)) return "the keys are left as they were";
    if (predicts(keys, UINT32_MAX, UINT32_MAX)) return "the keys are sorted largest first";
    if (predicts(keys, UINT32_MAX, 1u << 31)) return "the keys are sorted as signed numbers";
    for (int bits = 1; bits < 32; bits++)
        if (predicts(keys, (1u << bits) - 1, 0))
            return text("the keys are sorted by their lowest %d bits alone", bits);
    return NULL;
}

// Whether every value is there once, beside the key that it came with.
static bool values_follow_keys(const Buffer *keys, const uint32_t *values) {
    const uint32_t *before = (const uint32_t *)keys->before, *after = (const uint32_t *)keys->after;
    bool *is_seen = text_allocate(keys->n);
    for (size_t i = 0; i < keys->n; i++) {
        if (values[i] >= keys->n || is_seen[values[i]] || before[values[i]] != after[i])
            return false;
        is_seen[values[i]] = true;
    }
    return true;
}

static size_t first_difference(const Comparison *c) {
    size_t i = 0;
    while (i < c->excerpt.n && item_matches(TYPE_UINT32, &c->expected, c->got, i)) i++;
    return i;
}

static void judge_values(const Trial *trial, const Buffers *buffers, Sorted right) {
    const Buffer *values = &buffers->at[VALUES];
    const Comparison c = comparison_of(TYPE_UINT32, trial->n, values->before,
                                       (Expected){(Byte *)right.values, NULL}, values->after);
    const size_t wrong = first_difference(&c);
    if (wrong == trial->n) return;
    set_context("the keys are right, and the table shows the values");
    FindingKind kind;
    const char *message = describe_mismatch(&c, "values", wrong, &kind);
    if (!values_follow_keys(&buffers->at[KEYS], (const uint32_t *)values->after))
        fail_comparison(trial, &c, wrong, KIND_VALUES_ASTRAY,
                        text("%s: it has not moved with its key", message));
    fail_comparison(trial, &c, wrong, KIND_UNSTABLE_SORT,
                    text("keys that equal %u have changed their order", right.keys[wrong]));
}

static void judge(const Trial *trial, const Buffers *buffers) {
    const Buffer *keys = &buffers->at[KEYS];
    const Sorted right = sorted_by((const uint32_t *)keys->before, keys->n, UINT32_MAX, 0);
    const Comparison c = comparison_of(TYPE_UINT32, keys->n, keys->before,
                                       (Expected){(Byte *)right.keys, NULL}, keys->after);
    const size_t wrong = first_difference(&c);
    if (wrong < keys->n) {
        FindingKind kind;
        const char *message = describe_mismatch(&c, "keys", wrong, &kind);
        const char *order = input_betrays_cause(trial) ? other_order(keys) : NULL;
        fail_comparison(trial, &c, wrong, order ? KIND_SORT_ORDER : kind, order ? order : message);
    }
    if (trial->variant.has_values) judge_values(trial, buffers, right);
    show_right_result(trial, &c);
}

static cudaError_t create(const Trial *trial, size_t max_items, Plan *plan) {
    (void)trial;
    plan->sort = UNSET_PLAN;
    const cudaError_t returned = STAGE_FUNCTION(sort_plan_create)(&plan->sort, max_items);
    return expect_null_after_failure(returned, !plan->sort);
}

static cudaError_t call(const Trial *trial, Plan plan, const Buffers *buffers,
                        cudaStream_t stream) {
    return STAGE_FUNCTION(radix_sort)(plan.sort, buffers->at[KEYS].data, buffers->at[VALUES].data,
                                      trial->n, stream);
}

static cudaError_t destroy(Plan plan) { return STAGE_FUNCTION(sort_plan_destroy)(plan.sort); }

const Job sort_job = {create, describe, call, judge, .destroy = destroy};
