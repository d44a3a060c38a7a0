// The known slips inside one tile's tree. Each is run on the host, and named only if it gives every
// item of the output.
#include "int_scan.h"

#include <string.h>

typedef enum {
    UP_FROM_INPUT,
    UP_OVERWRITES,
    UP_ADDS_TO_LEFT,
    DOWN_FROM_INPUT,
    DOWN_MISSING,
    DOWN_ENDS_EARLY,
    DOWN_STARTS_LATE,
    DOWN_RISES,
    DOWN_KEEPS_LEFT,
    DOWN_ONLY_SWAPS,
    DOWN_ADDS_FIRST,
    SLIPS
} Slip;

static const char *const descriptions[SLIPS] = {
    [UP_FROM_INPUT] = "the up-sweep adds items of the input where it should add nodes of the tree",
    [UP_OVERWRITES] = "the up-sweep copies the left slot to the right one, and should add it",
    [UP_ADDS_TO_LEFT] = "the up-sweep puts each sum in the left slot, and it belongs in the right",
    [DOWN_FROM_INPUT] =
        "the down-sweep adds items of the input where it should add nodes of the tree",
    [DOWN_MISSING] = "the output is the up-sweep's: no level of the down-sweep runs",
    [DOWN_ENDS_EARLY] = "the down-sweep leaves out its last level, at stride 1",
    [DOWN_STARTS_LATE] = "the down-sweep leaves out its first level, at half the tree's size",
    [DOWN_RISES] = "the down-sweep's stride grows from 1, and should shrink to 1",
    [DOWN_KEEPS_LEFT] = "the down-sweep never gives the left slot its parent's prefix",
    [DOWN_ONLY_SWAPS] = "the down-sweep swaps each pair, but the right slot needs their sum",
    [DOWN_ADDS_FIRST] =
        "the down-sweep gives the left slot the right slot's new value, not its old",
};

// Sums are unsigned, since a wrong scan may overflow.
static void sweep_up(unsigned *tree, const unsigned *in, size_t n, Slip slip) {
    for (size_t stride = 1; stride < n; stride *= 2) {
        for (size_t right = 2 * stride - 1; right < n; right += 2 * stride) {
            const size_t left = right - stride;
            const unsigned operand = slip == UP_FROM_INPUT ? in[left] : tree[left];
            tree[slip == UP_ADDS_TO_LEFT ? left : right] =
                operand + (slip == UP_OVERWRITES ? 0 : tree[right]);
        }
    }
}

static void sweep_down(unsigned *tree, const unsigned *in, size_t n, Slip slip) {
    for (size_t level = n / 2; level > 0 && slip != DOWN_MISSING; level /= 2) {
        const size_t stride = slip == DOWN_RISES ? n / 2 / level : level;
        if ((slip == DOWN_ENDS_EARLY && stride == 1) ||
            (slip == DOWN_STARTS_LATE && stride == n / 2))
            continue;
        for (size_t right = 2 * stride - 1; right < n; right += 2 * stride) {
            const size_t left = right - stride;
            const unsigned prefix = tree[right];
            const unsigned left_sum = slip == DOWN_FROM_INPUT ? in[left] : tree[left];
            tree[right] = left_sum + (slip == DOWN_ONLY_SWAPS ? 0 : prefix);
            if (slip != DOWN_KEEPS_LEFT)
                tree[left] = slip == DOWN_ADDS_FIRST ? tree[right] : prefix;
        }
    }
}

bool find_tree_cause(const ScanOutput *scan, FindingKind *kind, const char **message) {
    const size_t n = scan->n;
    if ((n & (n - 1)) != 0 || n > scan->tile) return false;
    const unsigned *in = (const unsigned *)scan->in;
    unsigned *tree = text_allocate(n * sizeof *tree);
    for (Slip slip = 0; slip < SLIPS; slip++) {
        memcpy(tree, in, n * sizeof *tree);
        sweep_up(tree, in, n, slip);
        tree[n - 1] = 0;
        sweep_down(tree, in, n, slip);
        if (memcmp(tree, scan->got, n * sizeof *tree) != 0) continue;
        *kind = slip == UP_FROM_INPUT || slip == DOWN_FROM_INPUT ? KIND_OPERAND_FROM_INPUT
                : slip < DOWN_FROM_INPUT                         ? KIND_WRONG_UP_SWEEP
                                                                 : KIND_WRONG_DOWN_SWEEP;
        *message = descriptions[slip];
        return true;
    }
    return false;
}
