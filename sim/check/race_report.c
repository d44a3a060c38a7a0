// Puts a race into words: both threads, both lines, the item, and what would order them.
#include "base/report.h"
#include "check/check.h"

static const char stream_help[] =
    "work in different streams may overlap: put both in one stream, or order them with "
    "cudaEventRecord and cudaStreamWaitEvent";

static const char *noun_of(SimAction action) {
    return action == SIM_READ ? "read" : action == SIM_WRITE ? "write" : "atomic";
}

static Text operation_name(const Operation *operation) {
    return text_of(operation->is_kernel ? "kernel `%s`" : "%s", operation->name);
}

static void note_other_stream(Finding *finding, const Record *earlier) {
    const Operation *operation = logged_operation(earlier->operation);
    const SourceLine issued = host_line(&operation->trace), access = line_source(earlier->line);
    if (access.line) finding_note(finding, &access, "the %s is here", noun_of(earlier->action));
    finding_note(finding, &issued, "nothing waits for that work, which was issued here");
    finding_help(finding, "%s", stream_help);
}

static bool is_plain_read_of_flag(const Access *access, const Record *earlier) {
    const bool reads_now = access->action == SIM_READ && access->in->strength == PLAIN;
    const bool read_before = earlier->action == SIM_READ && earlier->strength == PLAIN;
    return reads_now ? earlier->strength != PLAIN : read_before && access->in->strength != PLAIN;
}

static void advise(Finding *finding, const Access *access, const Record *earlier) {
    const Warp *warp = access->warp;
    const bool both_write = access->action != SIM_READ && earlier->action != SIM_READ;
    const Allocation *global = access->region->allocation;  // NULL in shared memory
    if (global && earlier->block != warp->block->number) {
        finding_note(finding, NULL, "blocks run in any order, and no barrier reaches across them");
        if (earlier->strength == BLOCK_ATOMIC || access->in->strength == BLOCK_ATOMIC)
            finding_help(finding, "an atomic with block scope is atomic only within its block");
        else if (is_plain_read_of_flag(access, earlier))
            finding_help(finding, "poll a flag through a `volatile` pointer or an atomic, since a "
                                  "plain read may be made only once. Read a total that other "
                                  "blocks add to in a later launch");
        else if (warp->block->launch->communicates)
            finding_help(finding, "data handed over with a flag needs __threadfence() before the "
                                  "flag is set, and again after it is seen");
        else if (global->kind == DEVICE_VARIABLE)
            finding_help(finding, "a __device__ variable is one for all blocks: declare it "
                                  "__shared__ to give each block its own, or use an atomic");
        else if (both_write)
            finding_help(finding, "give each block its own items (is blockIdx missing from the "
                                  "index?), or use an atomic");
        else
            finding_help(finding, "let each block touch only its own items, and use other blocks' "
                                  "results in a later launch");
        return;
    }
    if (earlier->warp == warp->index && access->in->strength == VOLATILE)
        finding_note(finding, NULL,
                     "lanes of a warp need not run in lockstep, even with `volatile`");
    else
        finding_note(finding, NULL, "no barrier lies between the two");
    if (earlier->line == access->line && both_write)
        finding_help(finding, "give each thread its own item, or let one thread write, or use an "
                              "atomic");
    else if (earlier->line == access->line)
        finding_help(finding, "a step must end before the next begins: put __syncthreads() between "
                              "steps. If one step reads what it also writes, read into a register, "
                              "__syncthreads(), then write");
    else
        finding_help(finding, "put __syncthreads() between the two%s",
                     earlier->warp == warp->index
                         ? ", or __syncwarp() if only lanes of one warp share these items"
                         : ", where every thread of the block reaches it");
}

void report_race(const Access *access, unsigned lane, const Record *earlier,
                 unsigned earlier_lane) {
    Warp *warp = access->warp;
    const Launch *launch = warp->block->launch;
    const FindingKind kind = access->region->allocation ? KIND_GLOBAL_RACE : KIND_SHARED_RACE;
    if (!is_new_fault(warp, kind, access->line, earlier->line)) return;

    const bool same_launch = earlier->operation >= launch->first_operation;
    Text own = thread_name(warp, lane), other;
    if (!same_launch) {
        other = text_of("%s in another stream",
                        operation_name(logged_operation(earlier->operation)).text);
    } else {
        other =
            text_of("thread %s",
                    position_name(launch->block, earlier->warp * WARP_SIZE + earlier_lane).text);
        if (earlier->block != warp->block->number) {
            own = text_of("%s of block %s", own.text,
                          position_name(launch->grid, warp->block->number).text);
            other = text_of("%s of block %s", other.text,
                            position_name(launch->grid, earlier->block).text);
        }
    }
    const SourceLine where = place_of(launch, access->line);
    const Text item =
        item_name(array_name(launch, access->region), access->offset.lane[lane], access->bytes);
    Finding finding =
        finding_new(kind, &where, "%s %s %s while %s %s it", own.text, action_verb(access->action),
                    item.text, other.text, action_verb(earlier->action));
    if (same_launch) {
        const SourceLine there = place_of(launch, earlier->line);
        finding_note(&finding, &there, "the %s by %s is %s", noun_of(earlier->action), other.text,
                     earlier->line == access->line ? "on the same line" : "here");
        advise(&finding, access, earlier);
    } else {
        note_other_stream(&finding, earlier);
    }
    note_block(&finding, warp->block);
    add_fault(warp, &finding, access->line, earlier->line);
}

void report_unfenced(const Access *access, unsigned lane, const Record *data, const Record *flag) {
    Warp *warp = access->warp;
    const Launch *launch = warp->block->launch;
    if (!is_new_fault(warp, KIND_GLOBAL_RACE, access->line, data->line)) return;
    const SourceLine where = place_of(launch, access->line), stored = place_of(launch, data->line),
                     flagged = place_of(launch, flag->line);
    const Text item =
        item_name(array_name(launch, access->region), access->offset.lane[lane], access->bytes);
    Finding finding = finding_new(
        KIND_GLOBAL_RACE, &where, "%s may read %s before the write by block %s has arrived",
        thread_name(warp, lane).text, item.text, position_name(launch->grid, data->block).text);
    finding_note(&finding, &stored, "that write is here");
    finding_note(&finding, &flagged,
                 "the flag is set here with no fence between, so it may arrive first");
    note_block(&finding, warp->block);
    finding_help(&finding, "put __threadfence() between the data and its flag (`volatile` does not "
                           "keep two stores in order), or pack both into one word");
    add_fault(warp, &finding, access->line, data->line);
}

void report_copy_race(const Running *running, const Region *region, size_t offset, SimAction action,
                      const Record *earlier) {
    const SourceLine where = host_line(&running->operation.trace);
    Finding finding = finding_new(
        KIND_GLOBAL_RACE, &where, "%s %s byte %zu of %s while %s in another stream %s it",
        running->operation.name, action_verb(action), offset, array_name(NULL, region).text,
        operation_name(logged_operation(earlier->operation)).text, action_verb(earlier->action));
    note_other_stream(&finding, earlier);
    report(&finding);
}
