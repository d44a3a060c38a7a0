// Where things lie in memory: words in banks, runs in a tile, and rows with a pitch.
#include "figures.h"

enum { BANKS = 32 };

// The right slots of the tree's first warp at stride 4.
static void draw_banks(bool is_padded) {
    enum { NODES = 256, SPACING = 8, ROW_HEIGHT = 22 };
    const int words = is_padded ? NODES + (NODES - 1) / BANKS : NODES;
    const int rows = (words + BANKS - 1) / BANKS;
    svg_begin(890, 86 + rows * ROW_HEIGHT);
    const Row top = {.left = 74, .y = 44, .pitch = 25};
    index_row(top, BANKS, "bank");

    int asked[BANKS] = {0};
    for (int word = 0; word < words; word++) {
        const int row_number = word / BANKS, bank = word % BANKS;
        const Row row = row_below(top, row_number * ROW_HEIGHT);
        const int node = is_padded ? word - word / (BANKS + 1) : word;
        const bool is_gap = is_padded && word % (BANKS + 1) == BANKS;
        const bool is_read = !is_gap && node % SPACING == SPACING - 1;
        const Tone hit = is_padded ? GREEN : ORANGE;
        asked[bank] += is_read;
        if (is_gap)
            small_label(centre_of(row, bank), MIDDLE, PLAIN, "gap");
        else
            box(centre_of(row, bank), 23, 20, is_read ? hit : FAINT,
                is_read ? text("%d", node) : "");
        if (bank == 0)
            small_label((Point){top.left - 10, row.y}, END, FAINT, text("word %d", word));
    }
    const Row tally = row_below(top, rows * ROW_HEIGHT + 10);
    name_row(tally, "passes");
    for (int bank = 0; bank < BANKS; bank++)
        label(centre_of(tally, bank), MIDDLE, asked[bank] ? PLAIN : FAINT, text("%d", asked[bank]));
}

void draw_banks_plain(void) { draw_banks(false); }
void draw_banks_padded(void) { draw_banks(true); }

void draw_runs(void) {
    enum { THREADS = 4, RUN = 3, ITEMS = THREADS * RUN };
    svg_begin(690, 250);
    const Row items = {.left = 170, .y = 46, .pitch = 42};
    const Row loader = row_below(items, 40), owner = row_below(loader, 40);
    const Row totals = row_below(owner, 50), prefixes = row_below(totals, 40);
    index_row(items, ITEMS, "slot");
    name_row(items, "the tile");
    name_row(loader, "loaded and stored by");
    name_row(owner, "scanned by");
    name_row(totals, "each run's total");
    name_row(prefixes, "their block scan");
    number_cells(items, example, ITEMS, PLAIN);
    for (int i = 0; i < ITEMS; i++) {
        cell(loader, i, BLUE + i % THREADS, text("t%d", i % THREADS));
        cell(owner, i, BLUE + i / RUN, text("t%d", i / RUN));
    }
    for (int t = 0; t < THREADS; t++) {
        const int first = t * RUN, middle = first + RUN / 2;
        for (int i = first; i < first + RUN; i++)
            line(bottom_of(owner, i), top_of(totals, middle), BLUE + t);
        number_cell(totals, middle, BLUE + t, example_sum(first, first + RUN));
        number_cell(prefixes, middle, BLUE + t, example_sum(0, first));
    }
}

void draw_pitch(void) {
    enum { WIDTH = 5, ROWS = 3, PITCH = 7, SPAN = (ROWS - 1) * PITCH + WIDTH };
    svg_begin(790, 124);
    const Row memory = {.left = 110, .y = 46, .pitch = 35}, numbers = row_below(memory, 30);
    index_row(memory, SPAN, "index");
    name_row(memory, "memory");
    small_label((Point){numbers.left - 10, numbers.y}, END, FAINT, "item number");
    for (int i = 0; i < SPAN; i++) {
        const int y = i / PITCH, x = i % PITCH, item = y * WIDTH + x;
        if (x >= WIDTH) {
            cell(memory, i, FAINT, "pad");
            continue;
        }
        number_cell(memory, i, BLUE + y, example[item]);
        small_label(centre_of(numbers, i), MIDDLE, PLAIN, text("%d", item));
        if (x == WIDTH / 2)
            label(moved(centre_of(numbers, i), 0, 24), MIDDLE, BLUE + y, text("row %d", y));
    }
}
