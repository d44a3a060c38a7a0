// Shows a few items of a scan side by side:
//
//     index     510  511 | 512
//     input       1    1 |   1
//     expected  510  511 | 512
//     got       510  511 |   0
//                            ^
#include "excerpt.h"

#include "int_scan.h"

#include <string.h>

enum { MOST_WIDTH = 80 };

bool is_poison(int item) { return (unsigned)item == POISON_BYTE * 0x01010101U; }

const char *excerpt_around(const Excerpt *scan, size_t index, size_t columns) {
    const char *lines[ROWS] = {"index   ", "input   ", "expected", "got     ", "        "};
    size_t i = index > 3 ? index - 3 : 0;
    if (scan->n <= columns) i = 0;
    const size_t first = i;
    bool has_edge = false, has_poison = false;
    for (; i < scan->n && i < first + columns && (i <= index || strlen(*lines) < MOST_WIDTH); i++) {
        size_t width = 0;
        for (Row row = 0; row < ROWS; row++)
            if (strlen(scan->cell(scan, row, i)) > width) width = strlen(scan->cell(scan, row, i));
        const bool is_edge = i > first && scan->tile && i % scan->tile == 0;
        for (Row row = 0; row < ROWS; row++) {
            const char *gap = is_edge ? (row == ROW_MARK ? "   " : " | ") : "  ";
            lines[row] = text("%s%s%*s", lines[row], gap, (int)width, scan->cell(scan, row, i));
        }
        has_edge |= is_edge;
        has_poison |= text_equal(scan->cell(scan, ROW_GOT, i), "?");
    }

    const char *excerpt = "";
    for (Row row = 0; row < ROW_MARK && scan->n > 0; row++)
        if (*scan->cell(scan, row, 0))
            excerpt = text("%s\n%s%s", excerpt, lines[row], i < scan->n ? "  ..." : "");
    const char *last_mark = strrchr(lines[ROW_MARK], '^');
    if (last_mark)
        excerpt =
            text("%s\n%.*s", excerpt, (int)(last_mark - lines[ROW_MARK]) + 1, lines[ROW_MARK]);
    if (has_edge) excerpt = text("%s\n| is the edge between two %s", excerpt, scan->tiles);
    if (has_poison) excerpt = text("%s\n? was never written", excerpt);
    return excerpt;
}

typedef struct {
    Excerpt excerpt;
    const ScanOutput *scan;
} IntExcerpt;

static const char *int_cell(const Excerpt *excerpt, Row row, size_t i) {
    const ScanOutput *scan = ((const IntExcerpt *)excerpt)->scan;
    switch (row) {
    case ROW_INDEX: return text("%zu", i);
    case ROW_INPUT: return text("%d", scan->in[i]);
    case ROW_EXPECTED: return text("%d", scan->expected[i]);
    case ROW_GOT: return is_poison(scan->got[i]) ? "?" : text("%d", scan->got[i]);
    default: return scan->got[i] == scan->expected[i] ? "" : "^";
    }
}

const char *scan_excerpt(const ScanOutput *scan, size_t index, size_t columns) {
    const IntExcerpt ints = {{scan->n, scan->tile, "tiles", int_cell}, scan};
    return excerpt_around(&ints.excerpt, index, columns);
}
