// Feeds the PTX reader seeded mutations of real PTX, or, from refused/, inputs that it once let
// through.
//
//     mutation_test FILE.ptx...
//
// A mutation that fails is left in mutation.ptx.
#include "mutate.h"
#include "ptx_reader.h"

#include <check.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 100, EDITS_IN_A_ROUND = 4 };

static char **paths;

static void load(Ptx *ptx, const char *path) {
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot read %s", path);
    ptx->length = fread(ptx->text, 1, MOST_PTX_BYTES, file);
    ptx->text[ptx->length] = '\0';
    fclose(file);
}

static void save(const Ptx *ptx, const char *path) {
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(ptx->text, file) >= 0 && fclose(file) == 0);
}

START_TEST(mutations_break_no_promise) {
    static Ptx original, ptx;
    load(&original, paths[_i]);
    ck_assert_msg(read_ptx(original.text, original.length), "%s is refused", paths[_i]);
    for (unsigned edit = 0; edit < ROUNDS * EDITS_IN_A_ROUND; edit++) {
        if (edit % EDITS_IN_A_ROUND == 0) ptx = original;
        mutate(&ptx, edit * 2654435761u);
        save(&ptx, "mutation.ptx");
        read_ptx(ptx.text, ptx.length);
    }
}

START_TEST(is_refused) {
    static Ptx ptx;
    load(&ptx, paths[_i]);
    ck_assert_msg(!read_ptx(ptx.text, ptx.length), "%s is accepted", paths[_i]);
}

int main(int argc, char **argv) {
    paths = argv;
    TCase *inputs = tcase_create("inputs");
    tcase_set_timeout(inputs, 120);
    for (int i = 1; i < argc; i++)
        tcase_add_loop_test(inputs,
                            strstr(argv[i], "refused/") ? is_refused : mutations_break_no_promise,
                            i, i + 1);
    Suite *suite = suite_create("PTX reader");
    suite_add_tcase(suite, inputs);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
