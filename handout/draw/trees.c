// Scans of eight items, level by level: the tree, its two sweeps, and doubling.
#include "figures.h"

#include <string.h>

enum { ITEMS = 8, LEVEL_HEIGHT = 68 };

static const Row first_row = {.left = 120, .y = 46, .pitch = 56};

static Point node_centre(int first, int span) {
    int y = 40;
    for (int wider = span; wider < ITEMS; wider *= 2) y += LEVEL_HEIGHT;
    return (Point){20 + 76 * (first + span / 2.0), y};
}

void draw_tree(void) {
    enum { FOLLOWED_ITEM = 6 };
    svg_begin(648, 276);
    for (int span = ITEMS; span >= 1; span /= 2) {
        for (int first = 0; first < ITEMS; first += span) {
            const Point at = node_centre(first, span);
            const int sum = example_sum(first, first + span);
            box(moved(at, -16, 0), 30, CELL_HEIGHT, BLUE, text("%d", sum));
            box(moved(at, 16, 0), 30, CELL_HEIGHT, ORANGE, text("%d", example_sum(0, first)));
            if (span == ITEMS) continue;

            const int parent_first = first - first % (2 * span);
            const Point from = moved(node_centre(parent_first, 2 * span), 0, 15);
            const Point to = moved(at, 0, -15);
            const bool is_followed = first / span == FOLLOWED_ITEM / span;
            (is_followed ? arrow : line)(from, to, is_followed ? ORANGE : FAINT);
            if (first > parent_first)
                label((Point){(from.x + to.x) / 2 + 10, (from.y + to.y) / 2 - 8}, START, BLUE,
                      text("+%d", example_sum(parent_first, first)));
        }
    }
    label(moved(node_centre(0, ITEMS), -40, 0), END, BLUE, "sum of its items");
    label(moved(node_centre(0, ITEMS), 40, 0), START, ORANGE, "prefix: sum of all before them");
}

// Draws the arrows of one level, and returns the row of its results.
static Row sweep_level(Row above, int *tile, int stride, bool is_down) {
    const Row row = row_below(above, LEVEL_HEIGHT);
    bool is_written[ITEMS] = {false};
    for (int right = 2 * stride - 1, thread = 0; right < ITEMS; right += 2 * stride, thread++) {
        const int left = right - stride, left_sum = tile[left];
        if (is_down) {
            tile[left] = tile[right];
            arrow(moved(bottom_of(above, right), -8, 0), top_of(row, left), ORANGE);
        }
        tile[right] += left_sum;
        is_written[right] = true;
        is_written[left] = is_down;
        arrow(bottom_of(above, left), moved(top_of(row, right), -10, 0), BLUE);
        arrow(bottom_of(above, right), top_of(row, right), is_down ? ORANGE : BLUE);
        small_label(moved(top_of(row, right), 6, -22), START, PLAIN, text("t%d", thread));
    }
    for (int i = 0; i < ITEMS; i++)
        number_cell(row, i, !is_written[i] ? FAINT : is_down ? ORANGE : BLUE, tile[i]);
    name_row(row, text("stride %d", stride));
    return row;
}

void draw_up_sweep(void) {
    int tile[ITEMS];
    memcpy(tile, example, sizeof tile);
    svg_begin(600, 280);
    Row row = first_row;
    index_row(row, ITEMS, "slot");
    name_row(row, "loaded");
    number_cells(row, tile, ITEMS, PLAIN);
    for (int stride = 1; stride < ITEMS; stride *= 2) row = sweep_level(row, tile, stride, false);
}

void draw_down_sweep(void) {
    // The up-sweep leaves each slot with the sum of the largest subtree that ends there.
    int tile[ITEMS] = {0};
    for (int end = 1; end < ITEMS; end++) tile[end - 1] = example_sum(end - (end & -end), end);
    svg_begin(600, 280);
    Row row = first_row;
    index_row(row, ITEMS, "slot");
    name_row(row, "root cleared");
    for (int i = 0; i < ITEMS; i++) number_cell(row, i, i == ITEMS - 1 ? ORANGE : BLUE, tile[i]);
    for (int stride = ITEMS / 2; stride > 0; stride /= 2)
        row = sweep_level(row, tile, stride, true);
}

// `fold` gives the text for the fold of items [first, end).
static void draw_rounds(Row row, const char *place, const char *(*fold)(int first, int end)) {
    index_row(row, ITEMS, place);
    name_row(row, "input");
    for (int i = 0; i < ITEMS; i++) cell(row, i, PLAIN, fold(i, i + 1));
    for (int distance = 1; distance < ITEMS; distance *= 2) {
        const Row above = row;
        row = row_below(row, LEVEL_HEIGHT);
        name_row(row, text("distance %d", distance));
        for (int i = 0; i < ITEMS; i++) {
            const int first = i + 1 - 2 * distance;
            cell(row, i, i < distance ? FAINT : BLUE, fold(first < 0 ? 0 : first, i + 1));
            line(bottom_of(above, i), top_of(row, i), FAINT);
            if (i >= distance)
                arrow(bottom_of(above, i - distance), moved(top_of(row, i), -6, 0), BLUE);
        }
    }
}

static const char *as_sum(int first, int end) { return text("%d", example_sum(first, end)); }

static const char *as_letters(int first, int end) {
    return text("%.*s", end - first, &"abcdefgh"[first]);
}

void draw_doubling(void) {
    svg_begin(600, 280);
    draw_rounds(first_row, "slot", as_sum);
}

void draw_warp_scan(void) {
    svg_begin(790, 280);
    draw_rounds((Row){.left = 100, .y = 46, .pitch = 84}, "lane", as_letters);
}
