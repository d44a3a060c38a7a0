// A CSV file as rows of cells.
#ifndef SCANLAB_SHEET_H
#define SCANLAB_SHEET_H

#include "text.h"

typedef struct {
    Words *rows;
    size_t count, capacity;
    char separator;
    bool has_byte_order_mark, has_carriage_returns;  // it is written back as it came
} Sheet;

// Cells keep their spaces, and blank lines are dropped. Returns false if a quote is never closed.
bool sheet_parse(const char *bytes, size_t size, char separator, Sheet *sheet);

Words *sheet_add_row(Sheet *sheet);  // it stays valid until the next is added

// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
void sheet_write(const Sheet *sheet, const char *path);

#endif
