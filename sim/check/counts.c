// Counts traffic, depth and bank conflicts, for each source line.
#include "base/report.h"
#include "check/check.h"

#include <inttypes.h>

enum { BANKS = 32 };

void add_counts(SimCounts *into, const SimCounts *from) {
    into->global_read_bytes += from->global_read_bytes;
    into->global_written_bytes += from->global_written_bytes;
    into->shared_read_bytes += from->shared_read_bytes;
    into->shared_written_bytes += from->shared_written_bytes;
    into->global_sectors += from->global_sectors;
    into->bank_conflicts += from->bank_conflicts;
    into->shuffles += from->shuffles;
    into->barriers += from->barriers;
    into->depth += from->depth;
}

// Ties go to the lowest block, so the example is the same however the blocks were shared out.
static bool is_worse(const Conflict *a, const Conflict *b) {
    return a->extra_passes > b->extra_passes ||
           (a->extra_passes == b->extra_passes && a->block < b->block);
}

void add_tally(LineTally *into, const LineTally *from) {
    into->is_short_barrier |= from->is_short_barrier;
    add_counts(&into->counts, &from->counts);
    if (is_worse(&from->worst, &into->worst)) into->worst = from->worst;
}

// A bank serves one word a pass, to any number of lanes. Accesses are aligned, so two wide ones
// share all their banks or none, and their first words tell which.
static unsigned extra_passes(const Access *access, Lanes lanes, Conflict *worst) {
    uint8_t words_in[BANKS] = {0};
    uint8_t askers[BANKS][WARP_SIZE];
    unsigned passes = 1;
    FOR_LANES(lane, lanes) {
        const uint32_t word = access->offset.lane[lane] / 4, bank = word % BANKS;
        unsigned same = 0;
        while (same < words_in[bank] && access->offset.lane[askers[bank][same]] / 4 != word) same++;
        if (same < words_in[bank]) continue;
        askers[bank][words_in[bank]++] = (uint8_t)lane;
        passes = MAX(passes, words_in[bank]);
        if (words_in[bank] - 1u <= worst->extra_passes) continue;
        worst->extra_passes = words_in[bank] - 1u;
        worst->bank = (bank + access->region->first_bank) % BANKS;
        for (int i = 0; i < 2; i++) {
            worst->lanes[i] = askers[bank][i];
            worst->offsets[i] = access->offset.lane[askers[bank][i]];
        }
    }
    return passes - 1;
}

// The hardware serves 128 bytes at a time: 8-byte accesses by half warps, 16-byte ones by quarters.
VECTORIZED unsigned bank_conflicts(const Access *access, Lanes lanes, Conflict *worst) {
    const unsigned group = WARP_SIZE / rows_in(access);
    unsigned conflicts = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += group) {
        const Lanes served = lanes & ALL_LANES >> (WARP_SIZE - group) << first;
        uint32_t banks = 0;
#pragma omp simd reduction(| : banks)
        for (int i = 0; i < WARP_SIZE; i++)
            banks |= lane_mask(served, i) & 1u << access->offset.lane[i] / 4 % BANKS;
        if (lane_count(banks) == lane_count(served)) continue;
        const uint32_t word = access->offset.lane[first_lane(served)] / 4;
        if (served & LANES_WHERE(i, access->offset.lane[i] / 4 != word))
            conflicts += extra_passes(access, served, worst);
    }
    return conflicts;
}

INLINE void add_depth(Warp *warp, SimCounts *counts, Lanes lanes) {
    EVERY_LANE(i) warp->depth.lane[i] -= lane_mask(lanes, i);
    counts->depth += lane_count(lanes);
}

VECTORIZED void count_access(Access *access) {
    SimCounts *counts = &access->warp->block->worker->lines[access->line].counts;
    const uint64_t shared = lane_count(access->shared) * access->bytes;
    const uint64_t global = lane_count(access->global) * access->bytes;
    if (access->action != SIM_WRITE) {
        counts->shared_read_bytes += shared;
        counts->global_read_bytes += global;
    }
    if (access->action != SIM_READ) {
        counts->shared_written_bytes += shared;
        counts->global_written_bytes += global;
    }
    counts->global_sectors += access->sectors;
    add_depth(access->warp, counts, access->shared | access->global);
}

void count_shuffle(Warp *warp, const Instruction *in) {
    SimCounts *counts = &warp->block->worker->lines[line_in(warp->context, in)].counts;
    counts->shuffles += lane_count(warp->active);
    add_depth(warp, counts, warp->active);
}

static Finding conflict_finding(const Launch *launch, LineId line) {
    const Conflict *worst = &launch->lines[line].worst;
    const SourceLine where = line_source(line);
    const Text array = shared_array_name(launch->kernel, worst->array);
    Finding finding = finding_new(KIND_BANK_CONFLICT, &where,
                                  "up to %u lanes of a warp ask one bank for different words of %s",
                                  worst->extra_passes + 1, array.text);
    finding_note(&finding, NULL, "thread %s wants %s and thread %s wants %s, both in bank %u",
                 position_name(launch->block, worst->warp * WARP_SIZE + worst->lanes[0]).text,
                 item_name(array, worst->offsets[0], worst->bytes).text,
                 position_name(launch->block, worst->warp * WARP_SIZE + worst->lanes[1]).text,
                 item_name(array, worst->offsets[1], worst->bytes).text, worst->bank);
    finding_note(&finding, NULL, "this line has %" PRIu64 " of the %" PRIu64 " conflicts in `%s`",
                 launch->lines[line].counts.bank_conflicts, launch->counts.bank_conflicts,
                 launch->kernel->name.text);
    finding_help(&finding, "words 32 apart share a bank: pad the array with one word for every "
                           "32, or let neighbouring lanes use neighbouring words");
    return finding;
}

// A harness gets a finding for each line. A person gets one for the kernel, at its worst line.
void report_bank_conflicts(const Launch *launch) {
    LineId worst = NO_LINE;
    for (LineId line = NO_LINE + 1; line < line_id_count(); line++) {
        if (!launch->lines[line].worst.extra_passes) continue;
        if (has_reporter()) {
            if (is_reported(KIND_BANK_CONFLICT, line)) continue;
            const Finding finding = conflict_finding(launch, line);
            report(&finding);
        } else if (worst == NO_LINE || launch->lines[line].counts.bank_conflicts >
                                           launch->lines[worst].counts.bank_conflicts) {
            worst = line;
        }
    }
    if (worst == NO_LINE || is_reported(KIND_BANK_CONFLICT, worst)) return;
    Finding finding = conflict_finding(launch, worst);
    for (LineId line = NO_LINE + 1; line < line_id_count(); line++) {
        if (line == worst || !launch->lines[line].worst.extra_passes) continue;
        const SourceLine where = line_source(line);
        finding_note(&finding, &where, "%" PRIu64 " more are here",
                     launch->lines[line].counts.bank_conflicts);
    }
    report(&finding);
}
