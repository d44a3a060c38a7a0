// Chooses which of a warp's paths runs next.
//
// The hindmost goes first, so lanes that branched apart meet again as early as they can. A path
// that waits or spins is passed over, so no lane can keep another from running.
#include "exec/exec.h"

#include <string.h>

void warp_start(Warp *warp, Lanes lanes) {
    const Context *root = &warp->block->worker->root;
    warp->paths[0] = (Path){.lanes = lanes, .next = root->function->code.items, .context = root};
    warp->path_count = 1;
    warp->live = lanes;
    warp->depth = (Row){0};
    warp->loops = 0;
    warp->is_idle = false;
    warp->copies.count = 0;
    memset(warp->polls, 0, sizeof warp->polls);
    if (warp->has_unwritten)
        memset(warp->registers.unwritten, 0, warp->registers.capacity * sizeof(Lanes));
    warp->has_unwritten = false;
    enter_frame(warp, &warp->paths[0]);
}

Path *split_path(Warp *warp, Path *path, Lanes leaving) {
    Path *split = &warp->paths[warp->path_count++];
    *split = *path;
    split->lanes = leaving;
    path->lanes &= ~leaving;
    return split;
}

// Drops paths that have ended, and joins those that have met.
static void merge_paths(Warp *warp) {
    unsigned kept = 0;
    for (unsigned p = 0; p < warp->path_count; p++) {
        const Path path = warp->paths[p];
        if (!path.lanes) continue;
        Path *same = warp->paths;
        while (same < &warp->paths[kept] &&
               (same->next != path.next || same->context != path.context ||
                same->state != path.state || same->barrier != path.barrier))
            same++;
        if (same < &warp->paths[kept])
            same->lanes |= path.lanes;
        else
            warp->paths[kept++] = path;
    }
    warp->path_count = kept;
}

// Compares two paths where their chains of calls part. One that is inside a call stands at it.
static bool is_behind(const Path *a, const Path *b) {
    const Context *a_context = a->context, *b_context = b->context;
    const Instruction *a_at = a->next, *b_at = b->next;
    while (a_context != b_context) {
        const bool a_is_deeper = a_context->depth >= b_context->depth;
        const Context **deeper = a_is_deeper ? &a_context : &b_context;
        *(a_is_deeper ? &a_at : &b_at) = (*deeper)->call;
        *deeper = (*deeper)->caller;
    }
    return a_at != b_at ? a_at < b_at : a->context->depth < b->context->depth;
}

static Path *hindmost(Warp *warp, const Instruction **meet) {
    Path *best = NULL;
    for (Path *path = warp->paths; path < &warp->paths[warp->path_count]; path++)
        if (path->state == RUNNABLE && (!best || is_behind(path, best))) best = path;
    *meet = NULL;
    for (const Path *path = warp->paths; best && path < &warp->paths[warp->path_count]; path++)
        if (path != best && path->state == RUNNABLE && path->context == best->context &&
            (!*meet || path->next < *meet))
            *meet = path->next;
    return best;
}

void warp_run(Warp *warp) {
    const Block *block = warp->block;
    for (unsigned p = 0; p < warp->path_count; p++)
        if (warp->paths[p].state == YIELDED) warp->paths[p].state = RUNNABLE;
    while (warp->live && !block->gives_turn && !is_halted(block->launch)) {
        Path *path = warp->paths;
        const Instruction *meet = NULL;
        if (warp->path_count > 1 || path->state != RUNNABLE) {
            if (warp->path_count == 1 && path->state == AT_BARRIER) return;
            merge_paths(warp);
            path = hindmost(warp, &meet);
        }
        if (path)
            run_path(warp, path, meet);
        else if (!complete_collectives(warp))
            return;
    }
}
