// From a failed trial to its cause: shrinks it, then names what the sizes, shapes and inputs that
// fail have in common.
#include "backend.h"
#include "shrink.h"

#include <inttypes.h>
#include <string.h>

enum { SEVERAL_TILES = 10007 };

static bool has_named_cause(const Record *record) {
    const FindingKind kind = record->finding.kind;
    return record->has_failed && is_wrong_output(kind) && kind != KIND_WRONG_RESULT &&
           kind != KIND_OUTPUT_UNWRITTEN;
}

static void rename_finding(Record *failure, FindingKind kind, const char *message) {
    failure->finding.kind = kind;
    failure->topic[0] = '\0';
    snprintf(failure->finding.message, sizeof failure->finding.message, "%s", message);
}

// Many causes look alike on a small, plain input. Random items over several tiles tell them apart.
static void name_cause(Record *failure) {
    static const size_t sizes[] = {SEVERAL_TILES, 512, 64};
    for (size_t i = 0; i < LENGTH(sizes) && !has_named_cause(failure); i++) {
        const Record witness = probe(failure, sizes[i], PATTERN_RANDOM);
        if (has_named_cause(&witness))
            rename_finding(failure, witness.finding.kind, witness.finding.message);
        else if (text_equal(witness.topic, "all zero") && !*failure->topic)
            snprintf(failure->topic, sizeof failure->topic, "%s", witness.topic);
    }
}

static bool passes(const Record *failure, size_t n) {
    return !probe(failure, n, PATTERN_RANDOM).has_failed;
}

// Where a 16-bit index ends, unless the second level of tiles ends there too.
static const char *narrow_size_topic(size_t smallest_failing, size_t tile) {
    const size_t n = smallest_failing - 1;
    return (n == 1 << 15 || n == 1 << 16) && n / tile < tile / 2 ? "16-bit index" : NULL;
}

// The sizes that fail can betray a cause too. It names a wrong output, and annotates another fault.
static void name_size_cause(Record *failure) {
    const size_t n = failure->trial.n, tile = tile_items(&failure->first_launch, n);
    const bool is_unnamed = is_wrong_output(failure->finding.kind) && !has_named_cause(failure);
    FindingKind kind;
    const char *message;
    if (failure->finding.kind == KIND_DEADLOCK) return;  // it takes more blocks than fit
    const char *topic = narrow_size_topic(n, tile);
    if (topic) {
        kind = KIND_SIZE_LIMIT;
        message = text("the scan is right only up to %zu items", n - 1);
    } else if (n > 32 * tile && (n - 1) % tile == 0) {
        kind = KIND_SIZE_LIMIT;
        message = text("the scan is right only up to %zu items, which is %zu tiles of %zu", n - 1,
                       (n - 1) / tile, tile);
    } else if (n < 64 && passes(failure, 64) && passes(failure, 256) && !passes(failure, 47) &&
               !passes(failure, 96) && !passes(failure, 384)) {
        kind = KIND_POWER_OF_TWO_ONLY;
        message = "the scan is right for powers of two, such as 64 and 256, but not in between";
    } else {
        return;
    }
    if (is_unnamed)
        rename_finding(failure, kind, message);
    else
        finding_note(&failure->finding, NULL, "%s", message);
    if (kind == KIND_SIZE_LIMIT && !has_named_cause(failure))
        snprintf(failure->topic, sizeof failure->topic, "%s",
                 topic ? topic : finding_kind_name(kind));
}

// Call it when every smaller size has passed.
static void clear_the_tree(Record *failure) {
    const size_t n = failure->trial.n;
    if (session.workspace.stage->number <= 3 && failure->finding.kind == KIND_WRONG_RESULT &&
        !*failure->topic && n == tile_items(&failure->first_launch, n) + 1)
        snprintf(failure->topic, sizeof failure->topic, "one tile is right");
}

// The fault that was seen becomes a note under its cause.
static void explain_by(Record *failure, Finding cause) {
    const SourceLine *where = &failure->finding.where;
    finding_note(&cause, where->line ? where : NULL, "as a result, %s", failure->finding.message);
    failure->finding = cause;
    failure->topic[0] = '\0';
}

static bool name_swapped_launch(Record *failure) {
    const LaunchShape *launch = &failure->first_launch;
    if (!looks_swapped(launch, failure->trial.n)) return false;
    explain_by(failure,
               finding_new(KIND_LAUNCH_SWAPPED, &launch->where,
                           "this launches %" PRIu64 " blocks of %" PRIu64
                           " thread%s: the grid and the block look swapped",
                           launch->blocks, launch->threads, launch->threads == 1 ? "" : "s"));
    return true;
}

static bool name_stale_state(Record *failure) {
    if (failure->trials_passed == 0) return false;
    const Record fresh = probe(failure, failure->trial.n, failure->trial.pattern);
    if (fresh.has_failed) return false;
    const SourceLine where = source_line(session.source, 0);
    explain_by(failure, finding_new(KIND_STALE_STATE, &where,
                                    "a call that is right by itself fails after earlier calls"));
    return true;
}

// What is left of a simplified variant is what the failure needs.
static void name_variant_cause(Record *failure) {
    Trial commuting = failure->trial;
    commuting.variant.op = OP_ADD;
    const bool is_race = failure->finding.kind == KIND_GLOBAL_RACE;
    if (failure->trial.variant.usage == USE_REUSED) {
        const SourceLine where = source_line(session.source, 0);
        explain_by(failure, finding_new(KIND_STALE_STATE, &where,
                                        "a call that is right on fresh memory fails after others"));
    } else if (failure->trial.variant.usage == USE_GRAPH) {
        snprintf(failure->topic, sizeof failure->topic, "needs usage");
    } else if (is_race && failure->trial.variant.usage == USE_STREAMS) {
        snprintf(failure->topic, sizeof failure->topic, "shared by plans");
    } else if (is_race && failure->trial.variant.in_place) {
        snprintf(failure->topic, sizeof failure->topic, "needs in-place");
    } else if (failure->finding.kind == KIND_WRONG_RESULT &&
               failure->trial.variant.op == OP_APPEND &&
               !probe_with(failure, commuting).has_failed) {
        rename_finding(failure, KIND_OPERAND_ORDER,
                       "the scan is right only for items whose order makes no difference");
    }
}

// Blocks that all store the same values in one tile do not race, but leave the rest unwritten.
static bool name_shared_tile(Record *failure) {
    const FindingKind kind = failure->finding.kind;
    if (kind != KIND_GLOBAL_UNINITIALIZED && kind != KIND_OUTPUT_UNWRITTEN) return false;
    if (session.workspace.stage->number > 3) return false;  // the first launch may only prepare
    const size_t n = SEVERAL_TILES;
    const Record witness = fork_trial(
        failure->runner, (Trial){n, PATTERN_RANDOM, failure->trial.variant, .is_observed = true});
    const size_t tile = tile_items(&witness.first_launch, n);
    if (tile > n / 2 || witness.first_launch_stored < n * sizeof(int) ||
        witness.first_launch_covered != tile * sizeof(int))
        return false;
    const SourceLine where = source_line(session.source, 0);
    explain_by(failure, finding_new(KIND_SAME_TILE, &where, "every block stores the first tile"));
    return true;
}

static bool is_worth_probing(const Record *failure) {
    static const FindingKind plain[] = {KIND_NOT_STARTED, KIND_TIMEOUT, KIND_OVER_BUDGET,
                                        KIND_BANK_CONFLICT, KIND_TREE_RULE};
    for (size_t i = 0; i < LENGTH(plain); i++)
        if (failure->finding.kind == plain[i]) return false;
    return !backend_is_gpu && !session.observer && failure->trial.injection == FAIL_NOTHING;
}

// Says which input failed, ahead of an excerpt of it.
static void note_input(Record *failure, const char *introduction) {
    Finding *finding = &failure->finding;
    const char *variant = variant_words(failure->trial.variant);
    const char *input = text("%s n = %zu, with %s%s", introduction, failure->trial.n,
                             pattern_description(failure->trial.pattern),
                             *variant ? text(" (%s)", text_replace(variant, ",", ", ")) : "");
    FindingNote *last = finding->note_count ? &finding->notes[finding->note_count - 1] : NULL;
    for (FindingNote *note = finding->notes; last && note <= last; note++) {
        if (note->text[0] != '\n') continue;
        snprintf(note->text, sizeof note->text, "%s", text("%s%s", input, note->text));
        return;
    }
    finding_note(finding, NULL, "%s", input);
}

void diagnose(Record *failure) {
    const FindingKind kind = failure->finding.kind;
    if (!failure->runner || failure->finding.severity == SEVERITY_UNJUDGED ||
        kind == KIND_NOT_STARTED)
        return;
    if (failure->trial.is_fixed) {
        finding_note(&failure->finding, NULL, "%s", failure->context);
        return;
    }
    const bool is_own_input = session.is_trying;
    session.is_trying = false;  // probes are silent
    start_probing();
    bool is_smallest = false;
    if (failure->trial.n == FLOAT_EXACT_ITEMS + 1 && !is_own_input) {
        snprintf(failure->topic, sizeof failure->topic, "float size");
    } else if (is_worth_probing(failure) && !name_swapped_launch(failure) &&
               !name_stale_state(failure)) {
        if (!is_own_input) {
            is_smallest = shrink_size(failure);
            if (simplify_variant(failure)) is_smallest = shrink_size(failure);
            simplify_input(failure);
        }
        if (!name_shared_tile(failure) && is_wrong_output(failure->finding.kind))
            name_cause(failure);
        if (is_smallest && may_probe()) name_variant_cause(failure);
        if (is_smallest) name_size_cause(failure);
        if (is_smallest) clear_the_tree(failure);
    }
    if (!has_named_cause(failure)) add_clues(failure);
    if (*failure->context) finding_note(&failure->finding, NULL, "%s", failure->context);
    note_input(failure, is_smallest ? "smallest failing" : "seen at");
}
