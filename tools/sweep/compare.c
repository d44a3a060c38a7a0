// Sums up a matrix, and finds where the simulator and the GPU disagree.
#include "sweep.h"

// Why compute-sanitizer may be silent about what the simulator finds.
static const struct {
    FindingKind kind;
    const char *why;
} blind_spots[] = {
    {KIND_SHARED_OUT_OF_BOUNDS, "memcheck misses some stray indices near a shared array"},
    {KIND_GLOBAL_OUT_OF_BOUNDS, "memcheck misses a stray index that lands in another allocation"},
    {KIND_GLOBAL_RACE, "racecheck watches shared memory alone"},
    {KIND_SHARED_UNINITIALIZED, "initcheck watches global memory alone"},
    {KIND_LOCAL_UNINITIALIZED, "initcheck watches global memory alone"},
    {KIND_DIVISION_BY_ZERO, "no tool watches arithmetic"},
    {KIND_BARRIER_DIVERGENCE, "synccheck lets threads leave before a barrier"},
    {KIND_WARP_MASK, "synccheck misses a shuffle whose mask leaves out a lane"},
    {KIND_DEADLOCK, "the simulator tries orders of blocks that this GPU did not"},
    {KIND_OVER_BUDGET, "only the simulator counts"},
    {KIND_TREE_RULE, "only the simulator counts"},
};

Disagreement row_disagreement(const Row *row) {
    if (cell_has(row->cells[SIMULATOR], KIND_NOT_STARTED)) return AGREED;
    const Mark simulated = row->cells[SIMULATOR].mark;
    Mark worst = MARK_NOT_RUN;
    bool is_whole = true;
    for (Checker tool = MEMCHECK; tool < SIMULATOR; tool++) {
        const Mark mark = row->cells[tool].mark;
        if (mark > worst) worst = mark;
        is_whole &= mark != MARK_NOT_RUN && mark != MARK_UNJUDGED;
    }
    if (simulated == MARK_OK && worst >= MARK_WRONG) return ONLY_GPU;
    // The simulator stops at a wrong result, so it may never reach what a tool goes on to find.
    return is_whole && simulated >= MARK_WRONG && simulated > worst ? ONLY_SIMULATOR : AGREED;
}

static const char *first_kind(Cell cell) {
    return result_text(json_array_get(cell.findings, 0), "kind");
}

const char *explain_disagreement(const Row *row) {
    if (row_disagreement(row) == ONLY_GPU) {
        Checker worst = MEMCHECK;
        for (Checker tool = MEMCHECK; tool < SIMULATOR; tool++)
            if (row->cells[tool].mark > row->cells[worst].mark) worst = tool;
        const Cell cell = row->cells[worst];
        return text("only %s finds %s: the simulator passes it, so no grade shows it",
                    cell.mark == MARK_ERROR ? checker_names[worst] : "the GPU", first_kind(cell));
    }
    const Cell cell = row->cells[SIMULATOR];
    for (size_t i = 0; i < sizeof blind_spots / sizeof *blind_spots; i++)
        if (cell_has(cell, blind_spots[i].kind))
            return text("only the simulator finds %s: %s", first_kind(cell), blind_spots[i].why);
    return text("only the simulator finds %s", first_kind(cell));
}

Mark column_mark(const Matrix *matrix, Checker checker) {
    Mark worst = MARK_NOT_RUN;
    for (const Row *row = matrix->rows; row < matrix->rows + matrix->row_count; row++)
        if (row->cells[checker].mark > worst) worst = row->cells[checker].mark;
    return worst;
}

Verdict matrix_verdict(const Matrix *matrix) {
    static const Verdict verdicts[] = {[MARK_NOT_RUN] = VERDICT_SKIPPED,
                                       [MARK_OK] = VERDICT_PASSED,
                                       [MARK_UNJUDGED] = VERDICT_UNJUDGED,
                                       [MARK_WRONG] = VERDICT_FAILED,
                                       [MARK_ERROR] = VERDICT_FAILED};
    Mark worst = matrix->obstacle.mark;
    for (Checker checker = 0; checker < CHECKERS; checker++)
        if (column_mark(matrix, checker) > worst) worst = column_mark(matrix, checker);
    return verdicts[worst];
}
