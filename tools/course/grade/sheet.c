// Reading and writing CSV.
#include "sheet.h"

#include "fail.h"
#include "files.h"

#include <csv.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const char byte_order_mark[] = "\xef\xbb\xbf";

Words *sheet_add_row(Sheet *sheet) {
    if (sheet->count == sheet->capacity) {
        sheet->capacity = 2 * sheet->capacity + 64;
        Words *rows = text_allocate(sheet->capacity * sizeof *rows);
        for (size_t i = 0; i < sheet->count; i++) rows[i] = sheet->rows[i];
        sheet->rows = rows;
    }
    sheet->rows[sheet->count] = (Words){0};
    return &sheet->rows[sheet->count++];
}

static void take_cell(void *cell, size_t size, void *data) {
    const Sheet *sheet = data;
    words_add(&sheet->rows[sheet->count - 1], size ? text("%.*s", (int)size, (char *)cell) : "");
}

static void end_row(int ending, void *sheet) {
    (void)ending;
    sheet_add_row(sheet);
}

static int is_never_space(unsigned char c) {
    (void)c;
    return 0;
}

bool sheet_parse(const char *bytes, size_t size, char separator, Sheet *sheet) {
    *sheet = (Sheet){.separator = separator,
                     .has_byte_order_mark = text_starts(bytes, byte_order_mark),
                     .has_carriage_returns = strstr(bytes, "\r\n") != NULL};
    const size_t skipped = sheet->has_byte_order_mark ? strlen(byte_order_mark) : 0;
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_never_space);
    sheet_add_row(sheet);
    const bool is_whole = csv_parse(&parser, bytes + skipped, size - skipped, take_cell, end_row,
                                    sheet) == size - skipped &&
                          csv_fini(&parser, take_cell, end_row, sheet) == 0;
    csv_free(&parser);
    sheet->count--;
    return is_whole;
}

// A negative number is only a number, and Moodle writes "-" for a date that is not set.
static bool could_be_formula(const char *cell) {
    const char *start = cell + strspn(cell, " \t\r\n");
    return start[0] && strchr("=+-@", start[0]) &&
           fnmatch("-?(+([0-9])?([.,]+([0-9])))", start, FNM_EXTMATCH) != 0;
}

// Any separator is quoted, since a spreadsheet splits at the one of its own locale.
static void print_cell(const char *cell, FILE *out) {
    if (could_be_formula(cell)) cell = text("'%s", cell);
    if (strpbrk(cell, ",;\t\"\r\n"))
        csv_fwrite(out, cell, strlen(cell));
    else
        fputs(cell, out);
}

void sheet_write(const Sheet *sheet, const char *path) {
    char *buffer = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&buffer, &size);
    if (!out) fail_system("write", path);
    if (sheet->has_byte_order_mark) fputs(byte_order_mark, out);
    for (const Words *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        for (size_t i = 0; i < row->count; i++) {
            if (i > 0) fputc(sheet->separator, out);
            print_cell(row->items[i], out);
        }
        fputs(sheet->has_carriage_returns ? "\r\n" : "\n", out);
    }
    fclose(out);
    file_write(path, buffer, size);
    free(buffer);
}
