// What scans are used for: rows, summed-area tables, compaction and sorting.
#include "figures.h"

// Two rows, cut into runs that take no notice of where a row begins.
void draw_heads(void) {
    enum { WIDTH = 7, RUN = 3, ITEMS = 2 * WIDTH };
    svg_begin(790, 240);
    const Row items = {.left = 150, .y = 46, .pitch = 38, .group = RUN};
    const Row tails = row_below(items, 56), carries = row_below(tails, 50);
    const Row result = row_below(carries, 56);
    name_row(items, "items");
    name_row(tails, "each run's tail");
    name_row(carries, "scanned: carry in");
    name_row(result, "inclusive result");
    for (int i = 0; i < ITEMS; i++) {
        const int head = i - i % WIDTH;
        const Tone tone = i / WIDTH == 0 ? GREEN : PURPLE;
        number_cell(items, i, tone, example[i]);
        number_cell(result, i, tone, example_sum(head, i + 1));
        if (i == head) small_label(moved(top_of(items, i), 0, -11), MIDDLE, tone, "head");
    }
    for (int first = 0; first < ITEMS; first += RUN) {
        const int end = first + RUN < ITEMS ? first + RUN : ITEMS, middle = first + 1;
        const int last_head = (end - 1) / WIDTH * WIDTH;
        const int tail = last_head > first ? last_head : first;
        for (int i = tail; i < end; i++) line(bottom_of(items, i), top_of(tails, middle), BLUE);
        box(centre_of(tails, middle), 80, CELL_HEIGHT, BLUE,
            text("%d, %s", example_sum(tail, end), last_head >= first ? "head" : "none"));
        const int carried_from = first == 0 ? 0 : (first - 1) / WIDTH * WIDTH;
        number_cell(carries, middle, ORANGE, example_sum(carried_from, first));
        if (first > 0)
            arrow(moved(centre_of(tails, middle - RUN), 40, 10),
                  moved(centre_of(carries, middle), -18, -8), BLUE);
        if (first > 0 && carried_from < first - RUN)
            arrow(moved(centre_of(carries, middle - RUN), 17, 0),
                  moved(centre_of(carries, middle), -18, 0), ORANGE);
        for (int i = first; i < end && i % WIDTH != 0; i++)
            arrow(bottom_of(carries, middle), top_of(result, i), ORANGE);
    }
}

enum { SIDE = 4 };

// The sum of the example, seen as a square, from row `top` to y and from column `left` to x.
static int area(int top, int y, int left, int x) {
    int sum = 0;
    for (int row = top; row <= y; row++) sum += example_sum(row * SIDE + left, row * SIDE + x + 1);
    return sum;
}

void draw_summed_area(void) {
    static const char *const titles[] = {"input", "rows scanned", "then columns"};
    enum { INSIDE = 2, LAST = SIDE - 1 };
    svg_begin(640, 200);
    for (int step = 0; step < 3; step++) {
        const Row top = {.left = 24 + 220 * step, .y = 54, .pitch = 38};
        label((Point){top.left + 2 * top.pitch, 22}, MIDDLE, PLAIN, titles[step]);
        if (step > 0) arrow((Point){top.left - 56, 99}, (Point){top.left - 12, 99}, PLAIN);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                Tone tone = step == 0 && x >= INSIDE && y >= INSIDE ? GREEN : PLAIN;
                if (step == 2 && x % INSIDE == 1 && y % INSIDE == 1) tone = x == y ? BLUE : ORANGE;
                number_cell(row_below(top, 30 * y), x, tone,
                            area(step < 2 ? y : 0, y, step < 1 ? x : 0, x));
            }
        }
    }
    label((Point){320, 180}, MIDDLE, PLAIN,
          text("the input's lower right quarter: %d − %d − %d + %d = %d", area(0, LAST, 0, LAST),
               area(0, INSIDE - 1, 0, LAST), area(0, LAST, 0, INSIDE - 1),
               area(0, INSIDE - 1, 0, INSIDE - 1), area(INSIDE, LAST, INSIDE, LAST)));
}

void draw_compaction(void) {
    enum { ITEMS = 8 };
    svg_begin(600, 226);
    const Row in = {.left = 130, .y = 46, .pitch = 56}, keep = row_below(in, 36);
    const Row places = row_below(keep, 36), out = row_below(places, 80);
    index_row(in, ITEMS, "index");
    name_row(in, "in");
    name_row(keep, "keep");
    name_row(places, "keep, scanned");
    name_row(out, "out");
    for (int i = 0, place = 0; i < ITEMS; i++) {
        const bool is_kept = example[i] > 2;
        number_cell(in, i, is_kept ? GREEN : FAINT, example[i]);
        number_cell(keep, i, is_kept ? BLUE : FAINT, is_kept);
        number_cell(places, i, is_kept ? ORANGE : FAINT, place);
        if (!is_kept) continue;
        arrow(bottom_of(places, i), top_of(out, place), ORANGE);
        number_cell(out, place++, GREEN, example[i]);
    }
}

// One pass over two tiles, by the last digit of keys that are written in base 4.
void draw_radix_pass(void) {
    enum { KEYS = 8, TILE = 4, TILES = KEYS / TILE, DIGITS = 4 };
    static const int keys[KEYS] = {31, 12, 21, 30, 13, 11, 20, 32};
    svg_begin(640, 330);
    const Row in = {.left = 150, .y = 46, .pitch = 56, .group = TILE};
    const Row out = {.left = 157, .y = 146, .pitch = 56};
    const Row counts = {.left = 136, .y = 262, .pitch = 56, .group = TILES};
    const Row starts = row_below(counts, 36);
    name_row(in, "keys");
    name_row(out, "by last digit");
    name_row(counts, "counts");
    name_row(starts, "scanned");
    for (int tile = 0; tile < TILES; tile++)
        small_label(moved(centre_of(in, tile * TILE + 1), 28, -24), MIDDLE, FAINT,
                    text("tile %d", tile));

    for (int bin = 0, place = 0; bin < DIGITS * TILES; bin++) {
        const int digit = bin / TILES, tile = bin % TILES, start = place;
        const Tone tone = BLUE + digit;
        for (int i = tile * TILE; i < (tile + 1) * TILE; i++) {
            if (keys[i] % 10 != digit) continue;
            number_cell(in, i, tone, keys[i]);
            arrow(bottom_of(in, i), top_of(out, place), tone);
            small_label(moved(bottom_of(out, place), 0, 11), MIDDLE, FAINT, text("%d", place));
            number_cell(out, place++, tone, keys[i]);
        }
        if (tile == 0)
            label(moved(centre_of(counts, bin), 28, -44), MIDDLE, tone, text("digit %d", digit));
        small_label(moved(centre_of(counts, bin), 0, -24), MIDDLE, FAINT, text("tile %d", tile));
        number_cell(counts, bin, tone, place - start);
        number_cell(starts, bin, tone, start);
    }
}
