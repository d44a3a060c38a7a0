// One compaction: its flags, its arrays and its verdict.
#include "common/judge_scan.h"
#include "compact_sort_jobs.h"
#include "record.h"

#include <string.h>

enum { IN, KEEP, KEPT, OUT, BUFFERS };

// The user's own items are kept unless they are 0. Elsewhere the pattern is that of the flags:
// large ones are any byte, and leave long stretches, the first among them, with nothing to keep.
static Byte flag(const Trial *trial, size_t i, int plain) {
    switch (trial->pattern) {
    case PATTERN_RAMP: return (Byte)plain;
    case PATTERN_RANDOM: return plain > 0;
    case PATTERN_LARGE: return (i + 8900) / 9000 % 2 && plain % 3 ? (Byte)(random_at(i) | 2) : 0;
    default: return plain != 0;
    }
}

// An item is its index plus 100, which says where it came from, or else any 32 bits, 0 included.
static uint32_t item(const Trial *trial, size_t i, int plain) {
    if (trial->pattern == PATTERN_GIVEN) return (uint32_t)plain;
    if (trial->pattern == PATTERN_LARGE) return i % 7 ? (uint32_t)random_at(~i) : 0;
    return (uint32_t)i + 100;
}

// `out` is no longer than it has to be, unless a graph will fill it from other flags too.
static Buffers describe(const Trial *trial) {
    const size_t n = trial->n;
    const int *plain = trial_input(trial);
    uint32_t *in = text_allocate(n * sizeof *in);
    Byte *keep = text_allocate(n);
    size_t room = 0;
    for (size_t i = 0; i < n; i++) {
        in[i] = item(trial, i, plain[i]);
        keep[i] = flag(trial, i, plain[i]);
        room += keep[i] || trial->variant.usage == USE_GRAPH;
    }
    const unsigned in_skew = trial->variant.in_skew, out_skew = trial->variant.out_skew;
    return (Buffers){
        {[IN] = {"in", sizeof *in, n, (Byte *)in, true, .skew_bytes = in_skew * sizeof *in},
         [KEEP] = {"keep", 1, n, keep, true, .skew_bytes = in_skew},
         [KEPT] = {"kept", sizeof(size_t), .n = 1},
         [OUT] = {"out", sizeof *in, room == 0 && n > 0 ? 1 : room,
                  .skew_bytes = out_skew * sizeof *in}},
        BUFFERS};
}

static void expect_count(const Buffer *kept, size_t count) {
    size_t got;
    memcpy(&got, kept->after, sizeof got);
    if (got == count) return;
    const SourceLine where = source_line(session.source, 0);
    const bool has_high_half = !item_is_poison(TYPE_UINT32, kept->after, 1);
    const char *state = has_high_half ? text("is %zu", got)
                        : item_is_poison(TYPE_UINT32, kept->after, 0)
                            ? "is never written"
                            : "has only 4 of its 8 bytes written";
    fail_trial(finding_new(KIND_WRONG_COUNT, &where, "*kept %s, but should be %zu", state, count),
               NULL);
}

static void judge(const Trial *trial, const Buffers *buffers) {
    const Buffer *out = &buffers->at[OUT];
    const uint32_t *in = (const uint32_t *)buffers->at[IN].before;
    uint32_t *right = text_allocate(trial->n * sizeof *right);
    size_t count = 0;
    for (size_t i = 0; i < trial->n; i++)
        if (buffers->at[KEEP].before[i]) right[count++] = in[i];

    Comparison c =
        comparison_of(TYPE_UINT32, count, NULL, (Expected){(Byte *)right, NULL}, out->after);
    for (size_t i = 0; i < count; i++) {
        if (item_matches(TYPE_UINT32, &c.expected, out->after, i)) continue;
        FindingKind kind;
        const char *message = describe_mismatch(&c, "out", i, &kind);
        if (trial->pattern < PATTERN_LARGE)
            set_context("the pattern is that of `keep`, and in[i] is 100 + i");
        fail_comparison(trial, &c, i, kind, message);
    }
    expect_count(&buffers->at[KEPT], count);
    for (size_t i = count; i < out->n; i++) {
        if (item_is_poison(TYPE_UINT32, out->after, i)) continue;
        const SourceLine where = source_line(session.source, 0);
        fail_trial(finding_new(KIND_GLOBAL_OUT_OF_BOUNDS, &where,
                               "out[%zu] is written, but only %zu items are kept", i, count),
                   NULL);
    }
    show_right_result(trial, &c);
}

static cudaError_t create(const Trial *trial, size_t max_items, Plan *plan) {
    (void)trial;
    plan->compact = UNSET_PLAN;
    const cudaError_t returned = STAGE_FUNCTION(compact_plan_create)(&plan->compact, max_items);
    return expect_null_after_failure(returned, !plan->compact);
}

static cudaError_t call(const Trial *trial, Plan plan, const Buffers *buffers,
                        cudaStream_t stream) {
    const Buffer *at = buffers->at;
    return STAGE_FUNCTION(compact)(plan.compact, at[OUT].data, at[KEPT].data, at[IN].data,
                                   at[KEEP].data, trial->n, stream);
}

static cudaError_t destroy(Plan plan) { return STAGE_FUNCTION(compact_plan_destroy)(plan.compact); }

const Job compact_job = {create, describe, call, judge, .destroy = destroy};
