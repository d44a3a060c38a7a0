// Scans built from smaller scans: of tiles, of warps, and of tiles again in a single pass.
#include "figures.h"

enum { GROUP = 4 };

typedef struct {
    int items;
    const char *group, *input, *scanned, *totals, *offsets, *result;
} Wording;

// The middle of the cells from `first` up to `end`.
static Point middle_of(Row row, int first, int end) {
    return moved(centre_of(row, first), (end - 1 - first) * row.pitch / 2, 0);
}

// Scan each group, scan the groups' totals, and add those back.
static void draw_two_levels(Wording wording) {
    svg_begin(770, 330);
    const Row input = {.left = 170, .y = 46, .pitch = 34, .group = GROUP};
    const Row scanned = row_below(input, 56), totals = row_below(scanned, 64);
    const Row offsets = row_below(totals, 64), result = row_below(offsets, 72);
    name_row(input, wording.input);
    name_row(scanned, wording.scanned);
    name_row(totals, wording.totals);
    name_row(offsets, wording.offsets);
    name_row(result, wording.result);

    for (int first = 0, g = 0; first < wording.items; first += GROUP, g++) {
        const int end = first + GROUP < wording.items ? first + GROUP : wording.items;
        const Point total = middle_of(totals, first, end), offset = middle_of(offsets, first, end);
        small_label(moved(middle_of(input, first, end), 0, -24), MIDDLE, FAINT,
                    text("%s %d", wording.group, g));
        arrow(moved(middle_of(input, first, end), 0, 16),
              moved(middle_of(scanned, first, end), 0, -16), BLUE);
        arrow(moved(middle_of(scanned, first, end), 0, 16), moved(total, 0, -14), BLUE);
        box(total, 44, CELL_HEIGHT, BLUE, text("%d", example_sum(first, end)));
        box(offset, 44, CELL_HEIGHT, ORANGE, text("%d", example_sum(0, first)));
        if (g > 0) {
            arrow(moved(middle_of(totals, first - GROUP, first), 22, 10), moved(offset, -23, -10),
                  BLUE);
            arrow(moved(middle_of(offsets, first - GROUP, first), 22, 0), moved(offset, -23, 0),
                  ORANGE);
        }
        for (int i = first; i < end; i++) {
            number_cell(input, i, PLAIN, example[i]);
            number_cell(scanned, i, PLAIN, example_sum(first, i));
            arrow(moved(offset, 0, 13), top_of(result, i), ORANGE);
            number_cell(result, i, GREEN, example_sum(0, i));
        }
    }
}

void draw_tiles(void) {
    draw_two_levels((Wording){14, "tile", "input", "1. each tile scanned", "its total",
                              "2. totals scanned", "3. offsets added"});
}

void draw_block_scan(void) {
    draw_two_levels((Wording){EXAMPLE_ITEMS, "warp", "a value a thread", "each warp scanned",
                              "totals, shared", "totals scanned", "result"});
}

// What tiles 0 to `known` - 1 have published is a prefix, and the rest up to `reader` a total.
static void draw_statuses(Row row, int known, int reader) {
    for (int tile = 0; tile <= reader; tile++) {
        const int first = tile * GROUP, end = first + GROUP;
        const bool has_prefix = tile < known;
        cell(row, tile, has_prefix ? ORANGE : BLUE,
             text(has_prefix ? "prefix %d" : "total %d", example_sum(has_prefix ? 0 : first, end)));
    }
    cell(row, reader + 1, FAINT, "nothing yet");
}

void draw_look_back(void) {
    enum { READER = 3 };
    svg_begin(700, 260);
    const Row before = {.left = 130, .y = 46, .pitch = 110}, after = row_below(before, 180);
    index_row(before, READER + 2, "tile");
    name_row(before, "published");
    draw_statuses(before, 1, READER);

    name_row(row_below(before, 88), "tile 3 looks back");
    for (int tile = READER - 1; tile >= 0; tile--) {
        const Row carry = row_below(before, 88);
        const Point at = centre_of(carry, tile);
        box(at, 44, CELL_HEIGHT, PLAIN, text("%d", example_sum(tile * GROUP, READER * GROUP)));
        arrow(bottom_of(before, tile), top_of(carry, tile), tile == 0 ? ORANGE : BLUE);
        small_label(moved(at, 6, -44), START, PLAIN, tile == 0 ? "add, and stop" : "add, go on");
        arrow(moved(at, carry.pitch - 22, 0), moved(at, 23, 0), PLAIN);
    }
    box(centre_of(row_below(before, 88), READER), 44, CELL_HEIGHT, PLAIN, "0");

    const int earlier = example_sum(0, READER * GROUP), end = (READER + 1) * GROUP;
    name_row(after, "then publishes");
    cell(after, READER, ORANGE, text("prefix %d", example_sum(0, end)));
    arrow(bottom_of(row_below(before, 88), 0), moved(centre_of(after, READER), -54, -6), ORANGE);
    label(moved(centre_of(after, READER), 62, 0), START, PLAIN,
          text("= %d + %d", earlier, example_sum(READER * GROUP, end)));
}
