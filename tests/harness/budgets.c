// The counters that stages.json can set budgets for, and the findings for going over them.
#include "budgets.h"

#include "backend.h"
#include "scanlab_sim.h"

#include <math.h>
#include <string.h>

enum { WORD_BYTES = 4 };

static double global_words(const SimCounts *counts) {
    return (double)(counts->global_read_bytes + counts->global_written_bytes) / WORD_BYTES;
}

static double shared_words(const SimCounts *counts) {
    return (double)(counts->shared_read_bytes + counts->shared_written_bytes) / WORD_BYTES;
}

static double shared_writes(const SimCounts *counts) {
    return (double)counts->shared_written_bytes / WORD_BYTES;
}

static double conflicts(const SimCounts *counts) { return (double)counts->bank_conflicts; }
static double depth(const SimCounts *counts) { return (double)counts->depth; }
static double barriers(const SimCounts *counts) { return (double)counts->barriers; }
static double sectors(const SimCounts *counts) { return (double)counts->global_sectors; }
static double shuffles(const SimCounts *counts) { return (double)counts->shuffles; }

static double blocks(const SimLaunch *launch) {
    return (double)launch->grid[0] * launch->grid[1] * launch->grid[2];
}

// A launch is serial if one thread could have moved all its words, at four to an access.
static double serial_depth(const SimLaunch *launch) {
    const SimCounts *counts = &launch->counts;
    return global_words(counts) + shared_words(counts) <= 4 * depth(counts) ? depth(counts) : 0;
}

static double launches(const SimTotals *totals) { return (double)totals->launches; }
static double allocations(const SimTotals *totals) { return (double)totals->allocations; }

// call_end() waits once itself.
static double waits(const SimTotals *totals) { return (double)totals->synchronizations - 1; }

static double copied_words(const SimTotals *totals) {
    return (double)(2 * totals->bytes_within_device + totals->bytes_to_device + totals->bytes_set) /
           WORD_BYTES;
}

static size_t kept_launches(void) {
    const uint64_t count = sim_totals().launches;
    return count < SIM_KEPT_LAUNCHES ? count : SIM_KEPT_LAUNCHES;
}

// Depth alone cannot tell one block with wide loads from a few with narrow ones.
static double block_items(size_t n) {
    double most = 1;
    for (size_t i = 0; i < kept_launches(); i++) most = fmax(most, blocks(sim_launch(i)));
    return ceil((double)n / most);
}

// Blocks that take one tile after another are rightly that much deeper.
static double tile_depth(size_t n) {
    enum { TILE = 2048 };
    return ceil((double)sim_totals().kernels.depth / fmax(1, block_items(n) / TILE));
}

// A counter is the sum of whichever parts it has.
typedef struct {
    const char *name, *label, *unit;
    double (*in_kernels)(const SimCounts *counts);
    double (*of_launch)(const SimLaunch *launch);
    double (*of_call)(const SimTotals *totals);
    double (*of_size)(size_t n);
    bool is_per_item;
    bool holds_at_any_size;
    bool is_watched;  // in every trial, to end a hopeless solution before it meets 4,000,000 items
} Counter;

static const Counter counters[] = {
    {"launches", "launches", "", .of_call = launches, .is_watched = true},
    {"allocations", "allocations", "", .of_call = allocations, .holds_at_any_size = true},
    {"waits", "waits for the device", "", .of_call = waits, .holds_at_any_size = true},
    {"blocks", "blocks", "", .of_launch = blocks, .holds_at_any_size = true},
    {"block_items", "items a block", "", .of_size = block_items},
    {"barriers", "barriers", "", .in_kernels = barriers},
    {"depth", "depth", "steps", .in_kernels = depth, .is_watched = true},
    {"tile_depth", "depth of a tile", "steps", .of_size = tile_depth, .is_watched = true},
    {"serial_depth", "serial depth", "steps", .of_launch = serial_depth},
    {"traffic", "global traffic", "words an item", global_words, .of_call = copied_words,
     .is_per_item = true, .is_watched = true},
    {"sectors", "global sectors", "an item", sectors, .is_per_item = true},
    {"work", "shared work", "words an item", shared_words, .is_per_item = true},
    {"shared_writes", "shared writes", "words an item", shared_writes, .is_per_item = true},
    {"bank_conflicts", "bank conflicts", "", conflicts, .holds_at_any_size = true},
};

// Unoptimised code on a small input counts more, but not this many times more.
enum { WATCH_FACTOR = 3, WATCH_FROM_ITEMS = 4096 };

// A budget named CALL.COUNTER holds for that call alone.
static bool applies(const Budget *budget, const Trial *trial) {
    return !strchr(budget->counter, '.') ||
           text_starts(budget->counter, text("%s.", call_name(trial->variant.call)));
}

static const char *label(const Counter *counter, const Budget *budget) {
    const char *dot = strchr(budget->counter, '.');
    return dot ? text("%.*s %s", (int)(dot - budget->counter), budget->counter, counter->label)
               : counter->label;
}

static const Counter *counter_for(const Budget *budget) {
    const char *dot = strchr(budget->counter, '.');
    for (const Counter *counter = counters; counter < counters + LENGTH(counters); counter++)
        if (text_equal(counter->name, dot ? dot + 1 : budget->counter)) return counter;
    return NULL;
}

static double measure(const Counter *counter, size_t n) {
    const SimTotals totals = sim_totals();
    double value = counter->in_kernels ? counter->in_kernels(&totals.kernels) : 0;
    if (counter->of_call) value += counter->of_call(&totals);
    if (counter->of_size) value += counter->of_size(n);
    for (size_t i = 0; counter->of_launch && i < kept_launches(); i++)
        value += counter->of_launch(sim_launch(i));
    return counter->is_per_item ? round(100 * value / fmax((double)n, 1)) / 100 : value;
}

// Puts the finding at the line that counts most, and lists the next few.
static void blame_lines(double (*count)(const SimCounts *), const char *what, Finding *finding) {
    enum { MOST_LINES = 6 };
    const SimLineCounts *lines;
    const size_t line_count = sim_line_counts(&lines);
    bool *is_listed = text_allocate(line_count);
    for (int listed = 0; listed < MOST_LINES; listed++) {
        size_t worst = line_count;
        for (size_t i = 0; i < line_count; i++)
            if (!is_listed[i] &&
                count(&lines[i].counts) > (worst < line_count ? count(&lines[worst].counts) : 0))
                worst = i;
        if (worst == line_count) return;
        is_listed[worst] = true;
        const SourceLine where = source_line(lines[worst].file, lines[worst].line);
        if (listed == 0) finding->where = where;
        finding_note(finding, &where, "%.0f %s on this line", count(&lines[worst].counts), what);
    }
}

// Puts the finding at the launch that counts most, or else at the last.
static void blame_launch(const Counter *counter, Finding *finding) {
    size_t worst = 0;
    double most = 0;
    for (size_t i = 0; i < kept_launches(); i++) {
        const SimLaunch *launch = sim_launch(i);
        const double value = counter->of_launch    ? counter->of_launch(launch)
                             : counter->in_kernels ? counter->in_kernels(&launch->counts)
                                                   : 0;
        if (value < most) continue;
        most = value;
        worst = i;
    }
    if (kept_launches() == 0) return;
    finding->where = sim_launch_line(worst);
    if (most > 0 && kept_launches() > 1)
        finding_note(finding, NULL, "%.0f of them in this launch of %s", most,
                     sim_launch(worst)->kernel);
}

static Finding over_budget(const Counter *counter, const Budget *budget, double value) {
    const SourceLine file = source_line(session.source, 0);
    Finding finding =
        finding_new(counter->in_kernels == conflicts ? KIND_BANK_CONFLICT : KIND_OVER_BUDGET, &file,
                    "%s: %.10g%s%s, but the budget is %.10g", label(counter, budget), value,
                    *counter->unit ? " " : "", counter->unit, budget->limit);
    if (counter->in_kernels == conflicts)
        blame_lines(conflicts, "conflicts", &finding);
    else if (counter->is_per_item)
        blame_lines(counter->in_kernels, counter->in_kernels == sectors ? "sectors" : "words",
                    &finding);
    else if (counter->of_call == allocations)
        finding.where = line_in_call("cudaMalloc");
    else if (counter->of_call == waits)
        finding.where = line_in_call("Synchronize");
    else
        blame_launch(counter, &finding);
    return finding;
}

static double allowance(const Counter *counter, const Budget *budget, const Trial *trial) {
    const size_t items = session.workspace.stage->budget_items;
    if (!budget->enforced) return INFINITY;
    if (trial->is_counted && (trial->n == items || counter->holds_at_any_size))
        return budget->limit;
    // A call that allocates or waits cannot be captured.
    const Usage usage = trial->variant.usage;
    if ((usage == USE_CAPTURED || usage == USE_GRAPH) && counter->holds_at_any_size)
        return budget->limit;
    // Wider items, or a larger plan's scratch, rightly count more.
    const bool is_comparable = trial->variant.type == TYPE_INT32 && trial->variant.plan_items == 0;
    const bool is_watched =
        counter->is_watched && is_comparable && trial->n >= WATCH_FROM_ITEMS && trial->n <= items;
    return is_watched ? WATCH_FACTOR * budget->limit : INFINITY;
}

static bool keeps_tree_rule(const Trial *trial, Finding *finding) {
    const SimCounts counts = sim_totals().kernels;
    if (counts.shuffles == 0 && shared_words(&counts) >= 2 * (double)trial->n) return true;
    const SourceLine file = source_line(session.source, 0);
    *finding = finding_new(KIND_TREE_RULE, &file,
                           "in this course, stages 1 to 3 scan through shared memory, %s",
                           counts.shuffles ? "without shuffles" : "but most items never reach it");
    blame_lines(shuffles, "shuffles", finding);
    return false;
}

bool within_budgets(const Trial *trial, Finding *finding, const char **topic) {
    const Stage *stage = session.workspace.stage;
    const bool is_stated_size = trial->is_counted && trial->n == stage->budget_items;
    bool is_within = true;
    for (int i = 0; i < stage->budget_count; i++) {
        const Budget *budget = &stage->budgets[i];
        const Counter *counter = counter_for(budget);
        if (!counter)
            fail_trial(finding_new(KIND_BROKEN_SETUP, NULL,
                                   "stages.json has a budget for \"%s\", "
                                   "but there is no such counter",
                                   budget->counter),
                       NULL);
        double *most = &session.record->counts[i];  // of the trials at the stated size
        if (!session.record->has_counts) *most = NAN;
        if (!applies(budget, trial)) continue;
        const double value = measure(counter, trial->n);
        if (is_stated_size) *most = fmax(*most, value);
        if (!is_within || value <= allowance(counter, budget, trial)) continue;
        *finding = over_budget(counter, budget, value);
        *topic = budget->counter;
        is_within = false;
    }
    session.record->has_counts |= is_stated_size;
    if (!is_within) return false;
    *topic = NULL;
    return !is_stated_size || !session.workspace.manifest->tree_rule || stage->number > 3 ||
           keeps_tree_rule(trial, finding);
}

void backend_add_counts(const Record *record, Result *result) {
    const Stage *stage = session.workspace.stage;
    for (int i = 0; record->has_counts && i < stage->budget_count; i++) {
        const Counter *counter = counter_for(&stage->budgets[i]);
        if (counter && isfinite(record->counts[i]))
            result->counts[result->count_count++] =
                (Count){&stage->budgets[i], label(counter, &stage->budgets[i]), counter->unit,
                        record->counts[i]};
    }
}
