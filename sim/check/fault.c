// Collects a launch's findings, and decides which of them are worth the student's attention.
#include "base/report.h"
#include "check/check.h"
#include "exec/exec.h"

enum { MOST_FAULTS = 64 };

bool is_new_fault(Warp *warp, FindingKind kind, LineId line, LineId other_line) {
    Launch *launch = warp->block->launch;
    if (abandon(warp->block->worker)) return false;
    FOR_EACH(fault, launch->faults) {
        const bool mirrored = other_line && fault->line == other_line && fault->other_line == line;
        if (fault->finding.kind != kind || (fault->line != line && !mirrored)) continue;
        fault->finding.count++;
        return false;
    }
    return launch->faults.count < MOST_FAULTS;
}

Fault *add_fault(Warp *warp, const Finding *finding, LineId line, LineId other_line) {
    Launch *launch = warp->block->launch;
    PUSH(launch->faults, (Fault){.finding = *finding, .line = line, .other_line = other_line});
    if (warp->block->is_observed && launch->observer->finding)
        launch->observer->finding(warp->block->number, finding);
    return &launch->faults.items[launch->faults.count - 1];
}

void halt_with(Warp *warp, const Finding *finding, cudaError_t error) {
    Launch *launch = warp->block->launch;
    if (is_halted(launch)) return;
    add_fault(warp, finding, NO_LINE, NO_LINE);
    launch->error = error;
    launch->halted = true;
}

void halt_too_large(Warp *warp, LineId line, const char *what) {
    if (abandon(warp->block->worker)) return;
    const SourceLine where = place_of(warp->block->launch, line);
    Finding finding = finding_new(KIND_TOO_LARGE, &where, "`%s` %s than the simulator can follow",
                                  warp->block->launch->kernel->name.text, what);
    finding_help(&finding, "check the program on a smaller input");
    halt_with(warp, &finding, cudaErrorLaunchFailure);
}

static bool is_race(FindingKind kind) {
    return kind == KIND_SHARED_RACE || kind == KIND_GLOBAL_RACE;
}

static bool is_unwritten(FindingKind kind) {
    return kind == KIND_SHARED_UNINITIALIZED || kind == KIND_GLOBAL_UNINITIALIZED ||
           kind == KIND_LOCAL_UNINITIALIZED || kind == KIND_DIVISION_BY_ZERO;
}

// A thread that skips a barrier races, and one that wins a race reads what is not yet written.
// Both show before their cause does. A dropped store leaves its item unwritten afterwards.
static bool is_consequence(const Launch *launch, const Fault *fault) {
    const FindingKind kind = fault->finding.kind;
    FOR_EACH(other, launch->faults) {
        const FindingKind cause = other->finding.kind;
        if (cause == KIND_BARRIER_DIVERGENCE && (is_race(kind) || is_unwritten(kind))) return true;
        if (is_unwritten(kind) && (is_race(cause) || (other < fault && !is_unwritten(cause))))
            return true;
    }
    return false;
}

// A loop that does not end is found last, though it has often led the other faults astray.
static void mention_endless_loop(Launch *launch) {
    if (launch->faults.count < 2) return;
    const Finding *last = &launch->faults.items[launch->faults.count - 1].finding;
    if (last->kind != KIND_TIMEOUT) return;
    Finding *first = &launch->faults.items[0].finding;
    finding_note(first, &last->where, "and this loop does not end, which may be the cause");
    const bool is_plain_poll = first->kind == KIND_GLOBAL_RACE && launch->communicates;
    if (!is_plain_poll) finding_help(first, "%s", last->help);
}

void report_faults(Launch *launch) {
    mention_endless_loop(launch);
    const bool had_error = has_reported_error();
    FOR_EACH(fault, launch->faults) {
        if (is_consequence(launch, fault) || (had_error && is_unwritten(fault->finding.kind)))
            continue;
        if (speaks_for_overruns(launch, fault)) report(&fault->finding);
    }
    if (!launch->faults.count) report_bank_conflicts(launch);
    if (is_halted(launch)) report_nothing_more();
}
