// Finds a function's basic blocks and puts them in an order in which only loops branch backward.
//
// The executor runs a warp's hindmost lanes first. In this order that brings lanes together again
// where their paths join, as the hardware does, so a warp's accesses are counted as one.
#include "ptx/lower.h"

#include <stdlib.h>

FlowGraph flow_graph(const Lowering *l) {
    const Instruction *code = l->function->code.items;
    const size_t count = l->function->code.count;
    FlowGraph graph = {0};
    uint32_t *block_of_label = NEW(uint32_t, l->label_count);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || code[i].op == OP_LABEL || code[i - 1].op > OP_LABEL)
            PUSH(graph, (BasicBlock){.start = i});
        graph.items[graph.count - 1].end = i + 1;
        if (code[i].op == OP_LABEL) block_of_label[code[i].immediate] = (uint32_t)graph.count - 1;
    }
    for (uint32_t b = 0; b < graph.count; b++) {
        BasicBlock *block = &graph.items[b];
        const Instruction *last = &code[block->end - 1];
        if (falls_through(last->op)) block->successors[block->successor_count++] = b + 1;
        if (is_branch(last->op))
            block->successors[block->successor_count++] = block_of_label[last->immediate];
    }
    free(block_of_label);
    return graph;
}

// Drops labels that nothing branches to, and branches that only skip a jump or nothing at all.
static void tidy_branches(Lowering *l) {
    Instruction *code = l->function->code.items;
    bool *used = NEW(bool, l->label_count);
    FOR_EACH(in, l->function->code) {
        if (is_branch(in->op)) used[in->immediate] = true;
    }
    size_t kept = 0;
    FOR_EACH(in, l->function->code) {
        if (in->op == OP_LABEL && !used[in->immediate]) continue;
        if (in->op == OP_LABEL && kept > 0 && code[kept - 1].op == OP_JUMP) {
            const Instruction *jump = &code[kept - 1];
            Instruction *test = kept > 1 ? &code[kept - 2] : NULL;
            if (jump->immediate == in->immediate) {
                kept--;
            } else if (test && is_branch(test->op) && test->op != OP_JUMP &&
                       test->immediate == in->immediate) {
                test->op = test->op == OP_BRANCH_IF ? OP_BRANCH_UNLESS : OP_BRANCH_IF;
                test->immediate = jump->immediate;
                kept--;
            }
        }
        code[kept++] = *in;
    }
    l->function->code.count = kept;
    free(used);
}

typedef struct {
    enum { UNSEEN, ON_PATH, DONE, PLACED } state;
    uint32_t next_edge, waiting;  // for how many predecessors, loops aside
    bool loops[2];
} Visit;

// A depth-first walk: an edge to a block on the current path closes a loop.
static void find_loops(const FlowGraph *graph, Visit *visits) {
    LIST(uint32_t) path = {0};
    PUSH(path, 0);
    visits[0].state = ON_PATH;
    while (path.count) {
        const uint32_t b = path.items[path.count - 1], edge = visits[b].next_edge++;
        if (edge >= graph->items[b].successor_count) {
            visits[b].state = DONE;
            path.count--;
            continue;
        }
        const uint32_t successor = graph->items[b].successors[edge];
        Visit *next = &visits[successor];
        visits[b].loops[edge] = next->state == ON_PATH;
        next->waiting += next->state != ON_PATH;
        if (next->state == UNSEEN) {
            next->state = ON_PATH;
            PUSH(path, successor);
        }
    }
    free(path.items);
}

void arrange_blocks(Lowering *l) {
    tidy_branches(l);
    tidy_branches(l);
    FlowGraph graph = flow_graph(l);
    if (!graph.items) return;
    Visit *visits = NEW(Visit, graph.count);
    find_loops(&graph, visits);

    // Always place the earliest block whose predecessors are placed. Each gets a label, and a jump
    // to the block that it fell into.
    Instruction *code = l->function->code.items;
    l->function->code = (__typeof__(l->function->code)){0};
    const uint32_t first_label = l->label_count;
    l->label_count += (uint32_t)graph.count;
    for (uint32_t b = 0; b < graph.count;) {
        if (visits[b].state != DONE || visits[b].waiting) {
            b++;
            continue;
        }
        const BasicBlock *block = &graph.items[b];
        visits[b].state = PLACED;
        l->current = (Instruction){.line = code[block->end - 1].line};
        emit_rows(l, OP_LABEL, NO_ROWS, NO_ROWS)->immediate = (int32_t)(first_label + b);
        for (size_t i = block->start; i < block->end; i++) {
            if (is_branch(code[i].op))
                code[i].immediate =
                    (int32_t)(first_label + block->successors[block->successor_count - 1]);
            if (code[i].op != OP_LABEL) PUSH(l->function->code, code[i]);
        }
        if (falls_through(code[block->end - 1].op))
            emit_rows(l, OP_JUMP, NO_ROWS, NO_ROWS)->immediate = (int32_t)(first_label + b + 1);
        uint32_t earliest = b;
        for (uint32_t e = 0; e < block->successor_count; e++)
            if (!visits[b].loops[e] && --visits[block->successors[e]].waiting == 0)
                earliest = MIN(earliest, block->successors[e]);
        b = earliest;
    }
    free(code);
    free(visits);
    free(graph.items);
    for (int pass = 0; pass < 3; pass++) tidy_branches(l);
}
