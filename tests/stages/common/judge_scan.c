// A mistake is named only if it predicts every item: most are the right answer to another question.
#include "judge_scan.h"

#include "int_scan.h"
#include "record.h"

#include <string.h>

enum { LEAST_TILE = 128 };  // that the budgets allow

// A narrow item may equal the poison by chance, but hardly two in a row.
static bool is_unwritten(const Comparison *c, size_t i) {
    if (!item_is_poison(c->type, c->got, i) || item_matches(c->type, &c->expected, c->got, i))
        return false;
    return item_bytes(c->type) > 1 || i + 1 == c->excerpt.n ||
           item_is_poison(c->type, c->got, i + 1);
}

static const char *cell(const Excerpt *excerpt, Row row, size_t i) {
    const Comparison *c = (const Comparison *)excerpt;
    switch (row) {
    case ROW_INDEX: return text("%zu", i);
    case ROW_INPUT: return c->in ? item_text(c->type, c->in, i) : "";
    case ROW_EXPECTED: return item_text(c->type, c->expected.items, i);
    case ROW_GOT: return is_unwritten(c, i) ? "?" : item_text(c->type, c->got, i);
    default: return item_matches(c->type, &c->expected, c->got, i) ? "" : "^";
    }
}

Comparison comparison_of(ItemType type, size_t n, const Byte *in, Expected expected,
                         const Byte *got) {
    return (Comparison){{.n = n, .cell = cell}, type, in, expected, got};
}

// A diagnosis ends at the smallest failing n, so that size says whether tiles are to blame.
static const char *topic_of(const Trial *trial, FindingKind kind) {
    const bool is_one_tile = trial->variant.call == CALL_ONLY && trial->n <= LEAST_TILE;
    if (kind == KIND_OUTPUT_UNWRITTEN) return is_one_tile ? "one tile unwritten" : NULL;
    if (kind != KIND_WRONG_RESULT) return NULL;
    const char *topic = variant_topic(trial->variant);
    if (topic) return topic;
    if (trial->variant.call == CALL_WARP) return trial->n > 32 ? "wrong later warp" : "wrong warp";
    return is_one_tile ? "one tile wrong" : NULL;
}

void fail_comparison(const Trial *trial, const Comparison *comparison, size_t wrong,
                     FindingKind kind, const char *message) {
    const SourceLine where = source_line(session.source, 0);
    Finding finding = finding_new(kind, &where, "%s", message);
    finding_note(&finding, NULL, "%s",
                 excerpt_around(&comparison->excerpt, wrong, session.is_trying ? 12 : 8));
    if (is_digits(comparison->type))
        finding_note(&finding, NULL,
                     "the operator writes one string of digits after another: op(\"3\", \"1\") is "
                     "\"31\". A long string shows as two numbers");
    fail_trial(finding, topic_of(trial, kind));
}

const char *describe_mismatch(const Comparison *c, const char *name, size_t wrong,
                              FindingKind *kind) {
    *kind = is_unwritten(c, wrong) ? KIND_OUTPUT_UNWRITTEN : KIND_WRONG_RESULT;
    if (*kind == KIND_OUTPUT_UNWRITTEN) return text("%s[%zu] is never written", name, wrong);
    return text("%s[%zu] is %s, but should be %s%s", name, wrong, item_text(c->type, c->got, wrong),
                item_text(c->type, c->expected.items, wrong),
                c->expected.slack ? text(", give or take %.3g", c->expected.slack[wrong]) : "");
}

void show_right_result(const Trial *trial, const Comparison *comparison) {
    if (!session.is_trying) return;
    const char *variant = text_replace(variant_words(trial->variant), ",", ", ");
    printf("n = %zu, with %s%s: the result is right%s\n", trial->n,
           pattern_description(trial->pattern), *variant ? text(" (%s)", variant) : "",
           excerpt_around(&comparison->excerpt, 0, 16));
}

bool input_betrays_cause(const Trial *trial) {
    return trial->pattern == PATTERN_RANDOM && trial->n >= 64;
}

// ---- Causes ----

typedef struct {
    Scan scan;
    FindingKind kind;
    const char *message;
} Mistake;

enum { MOST_MISTAKES = 12 };

static size_t list_mistakes(const Scan *scan, size_t wrong, Mistake list[MOST_MISTAKES]) {
    static const char *const operators[] = {"sum", "product", "minimum", "maximum"};
    const Variant *asked = &scan->variant;
    for (size_t i = 0; i < MOST_MISTAKES; i++) list[i].scan = *scan;
    Mistake *m = list;

    m->scan.variant.inclusive = !asked->inclusive;
    *m = asked->inclusive ? (Mistake){m->scan, KIND_EXCLUSIVE_RESULT,
                                      "the scan is exclusive: no out[i] includes in[i]"}
                          : (Mistake){m->scan, KIND_INCLUSIVE_RESULT,
                                      "the scan is inclusive: each out[i] includes in[i]"};
    (++m)->scan.variant.backward = !asked->backward;
    *m = (Mistake){m->scan, KIND_WRONG_DIRECTION,
                   asked->backward ? "a backward scan runs forward"
                                   : "a forward scan runs backward"};
    (++m)->scan.variant.type = with_other_sign(asked->type);
    *m = (Mistake){m->scan, KIND_WRONG_OPERATOR,
                   "the items are compared as if they had the other sign"};
    for (Operator op = OP_ADD; op <= OP_MAX && asked->op <= OP_MAX; op++) {
        (++m)->scan.variant.op = op;
        *m = (Mistake){m->scan, KIND_WRONG_OPERATOR,
                       text("the scan gives a running %s in place of a running %s", operators[op],
                            operators[asked->op])};
    }
    if (asked->call == CALL_TABLE) {
        (++m)->scan.variant.call = CALL_ROWS;
        *m = (Mistake){m->scan, KIND_COLUMNS_UNSUMMED, "the rows are scanned, but not the columns"};
    } else if (asked->call == CALL_ROWS) {
        (++m)->scan.width = scan->n;
        *m = (Mistake){m->scan, KIND_ROWS_JOINED, "the scan runs on from each row into the next"};
    }
    if (wrong >= 32 && wrong < scan->width) {
        (++m)->scan.width = wrong;
        *m = (Mistake){m->scan, KIND_OFFSETS_MISSING,
                       text("each %zu items are scanned by themselves: the fold of those before "
                            "them is never applied",
                            wrong)};
    }
    return (size_t)(m - list) + 1;
}

// Whether the output starts from zero, or is the right one with its own first item folded in.
static bool has_other_identity(const Scan *scan, const Expected *expected, const Byte *got,
                               size_t first) {
    const ItemType type = scan->variant.type;
    if (item_matches(type, expected, got, first)) return false;
    if (memcmp(got + first * item_bytes(type), &(Value){0}, item_bytes(type)) == 0) return true;
    const Value start = item_load(type, got, first);
    const Expected shifted = {text_allocate(scan->n * item_bytes(type)), NULL};
    for (size_t i = 0; i < scan->n; i++)
        item_store(type, shifted.items, i,
                   fold(&scan->variant, start, item_load(type, expected->items, i)));
    return first_mismatch(scan, &shifted, got) == scan->n;
}

// For a backward scan: what is wrong if only one of the load and the store turns the array round.
static const char *half_mirrored(Scan scan, const Byte *got) {
    const size_t bytes = item_bytes(scan.variant.type);
    Byte *mirrored = text_allocate(scan.n * bytes);
    for (size_t i = 0; i < scan.n; i++)
        memcpy(mirrored + i * bytes, got + (scan.n - 1 - i) * bytes, bytes);
    const Expected backward = expected_scan(&scan);
    if (first_mismatch(&scan, &backward, mirrored) == scan.n)
        return "the results are right but in reverse order: the store is not mirrored";
    scan.variant.backward = false;
    const Expected forward = expected_scan(&scan);
    if (first_mismatch(&scan, &forward, mirrored) == scan.n)
        return "a forward scan's results are stored in reverse order: the load is not mirrored";
    return NULL;
}

static void name_mistake(const Scan *scan, const Comparison *c, size_t wrong, FindingKind *kind,
                         const char **message) {
    const Variant *variant = &scan->variant;
    Mistake list[MOST_MISTAKES];
    const size_t count = list_mistakes(scan, wrong, list);
    for (const Mistake *m = list; m < list + count; m++) {
        const Expected predicted = expected_scan(&m->scan);
        if (first_mismatch(&m->scan, &predicted, c->got) < scan->n) continue;
        *kind = m->kind;
        *message = m->message;
        return;
    }
    const char *mirroring = variant->backward ? half_mirrored(*scan, c->got) : NULL;
    if (mirroring) {
        *kind = KIND_WRONG_DIRECTION;
        *message = mirroring;
    }
    if (variant->inclusive || mirroring) return;
    const size_t first = variant->backward ? scan->n - 1 : 0;
    if (has_other_identity(scan, &c->expected, c->got, first)) {
        *kind = KIND_WRONG_IDENTITY;
        *message =
            text("the scan starts from %s, but this operator's identity is %s",
                 item_text(c->type, c->got, first), item_text(c->type, c->expected.items, first));
    } else if (!variant->backward && variant->type == TYPE_INT32 && variant->op == OP_ADD &&
               scan->width >= scan->n && wrong >= 32) {
        // The first wrong tile is the second or the third.
        for (size_t tiles = 1; tiles <= 2 && *kind == KIND_WRONG_RESULT; tiles++) {
            const ScanOutput ints = {scan->n, (const int *)scan->in, (const int *)c->expected.items,
                                     (const int *)c->got, wrong / tiles};
            find_cause(&ints, kind, message);
        }
    }
}

// A tile's size is the solution's secret, unless the items before the first wrong one are whole
// warpfuls, and tiles of that size would need just the blocks that were launched.
static void mark_edges(Excerpt *excerpt, const Scan *scan, size_t wrong) {
    const Call call = scan->variant.call;
    excerpt->tile = call == CALL_BLOCK ? 32 : scan->width;
    excerpt->tiles = call == CALL_BLOCK || call == CALL_WARP ? "warps" : "rows";
    if (call != CALL_ONLY || scan->variant.backward || wrong < LEAST_TILE || wrong % 32 != 0 ||
        (scan->n + wrong - 1) / wrong != session.record->first_launch.blocks)
        return;
    excerpt->tile = wrong;
    excerpt->tiles = "tiles";
}

void expect_scan(const Trial *trial, const Scan *scan, const Byte *got) {
    const Call call = scan->variant.call;
    Comparison c = comparison_of(scan->variant.type, scan->n, scan->in, expected_scan(scan), got);
    const size_t wrong = first_mismatch(scan, &c.expected, got);
    mark_edges(&c.excerpt, scan, wrong);
    if (wrong == scan->n) {
        show_right_result(trial, &c);
        return;
    }
    FindingKind kind;
    const char *message = describe_mismatch(&c, "out", wrong, &kind);
    if (call == CALL_ROWS || call == CALL_TABLE)
        message = text("item %zu of row %zu%s", wrong % scan->width, wrong / scan->width,
                       strchr(message, ' '));
    if (kind == KIND_WRONG_RESULT && input_betrays_cause(trial))
        name_mistake(scan, &c, wrong, &kind, &message);
    fail_comparison(trial, &c, wrong, kind, message);
}
