// Random sheets come back as they were written, but that no cell can act as a formula.
#include "course/grade/sheet.h"
#include "files.h"
#include "kit.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

static const char *random_cell(unsigned *seed) {
    static const char alphabet[] = "=+-@ \t\r\n\",;'12.a(";
    const size_t length = (size_t)rand_r(seed) % 6;
    char *cell = text_allocate(length + 1);
    for (size_t i = 0; i < length; i++)
        cell[i] = alphabet[(size_t)rand_r(seed) % (sizeof alphabet - 1)];
    return cell;
}

// It starts like one, and is more than a sign and a number.
static bool is_formula(const char *cell) {
    cell += strspn(cell, " \t\r\n");
    if (cell[0] == '-') return cell[1 + strspn(cell + 1, "12.,")] != '\0';
    return cell[0] && strchr("=+@", cell[0]);
}

START_TEST(cells_survive_and_stay_text) {
    enum { ROWS = 500, COLUMNS = 4 };
    unsigned seed = (unsigned)_i + 1;
    Sheet sheet = {
        .separator = ",;\t"[_i % 3], .has_byte_order_mark = _i % 2, .has_carriage_returns = _i / 3};
    for (int r = 0; r < ROWS; r++) {
        Words *row = sheet_add_row(&sheet);
        for (int c = 0; c < COLUMNS; c++) words_add(row, random_cell(&seed));
    }
    const char *path = path_join(kit_scratch(), "sheet.csv");
    sheet_write(&sheet, path);

    Sheet back;
    const char *bytes = file_read(path, NULL);
    ck_assert(sheet_parse(bytes, strlen(bytes), sheet.separator, &back));
    ck_assert_uint_eq(back.count, ROWS);
    ck_assert(back.has_byte_order_mark == sheet.has_byte_order_mark);
    for (int r = 0; r < ROWS; r++) {
        ck_assert_uint_eq(back.rows[r].count, COLUMNS);
        for (int c = 0; c < COLUMNS; c++) {
            const char *before = sheet.rows[r].items[c], *after = back.rows[r].items[c];
            ck_assert_msg(!is_formula(after), "%s is a formula", after);
            const bool was_escaped =
                strpbrk(before, "=+-@") && text_equal(after, text("'%s", before));
            ck_assert_msg(was_escaped || text_equal(after, before), "%s became %s", before, after);
        }
    }
}
END_TEST

START_TEST(negative_numbers_stay_numbers) {
    Sheet sheet = {.separator = ';'};
    words_add(sheet_add_row(&sheet), "-2", "-2.5", "-2,5", "-", "-2-5");
    const char *path = path_join(kit_scratch(), "sheet.csv");
    sheet_write(&sheet, path);
    ck_assert_str_eq(file_read(path, NULL), "-2;-2.5;\"-2,5\";-;'-2-5\n");
}
END_TEST

int main(void) {
    TCase *tests = tcase_create("sheet");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, cells_survive_and_stay_text, 0, 6);
    tcase_add_test(tests, negative_numbers_stay_numbers);
    Suite *suite = suite_create("course");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
