// Properties of what the suites of stages 4 to 8 hold a result to, over seeded inputs.
#include "self_test.h"

#include "../stages/common/expected.h"
#include "record.h"

#include <string.h>

enum { ROUNDS = 40 };

// Folds items [from, to) with brackets that `shape` picks, and rounds each step to the type.
static Value fold_tree(const Scan *scan, size_t from, size_t to, uint64_t shape) {
    const ItemType type = scan->variant.type;
    if (to - from == 1) return item_load(type, scan->in, from);
    const size_t middle = from + 1 + random_at(shape) % (to - from - 1);
    _Alignas(Value) Byte item[sizeof(Value)];
    item_store(type, item, 0,
               fold(&scan->variant, fold_tree(scan, from, middle, 2 * shape),
                    fold_tree(scan, middle, to, 2 * shape + 1)));
    return item_load(type, item, 0);
}

static Scan inclusive_scan(size_t n, Pattern pattern, ItemType type, Operator op) {
    const Trial trial = {n, pattern, .variant = {.type = type, .op = op, .inclusive = true}};
    return (Scan){trial.variant, n, n, folds_exactly(&trial), trial_items(&trial)};
}

static bool accepts(const Scan *scan, Value last) {
    const Expected expected = expected_scan(scan);
    Byte *got = text_allocate(scan->n * item_bytes(scan->variant.type));
    item_store(scan->variant.type, got, scan->n - 1, last);
    return item_matches(scan->variant.type, &expected, got, scan->n - 1);
}

START_TEST(any_bracketing_is_accepted) {
    session.workspace.seed = (uint64_t)_i;
    const size_t n = 1 + random_at(0) % 2000;
    for (ItemType type = TYPE_INT32; type <= TYPE_DIGITS16; type++) {
        for (Operator op = OP_ADD; op <= (is_digits(type) ? OP_APPEND : OP_MAX); op++) {
            const Scan scan = inclusive_scan(n, _i % 2 ? PATTERN_LARGE : PATTERN_RANDOM, type, op);
            ck_assert_msg(accepts(&scan, fold_tree(&scan, 0, n, 1)), "%s",
                          variant_words(scan.variant));
        }
    }
}
END_TEST

START_TEST(the_error_bound_hides_no_lost_precision) {
    session.workspace.seed = (uint64_t)_i;
    const size_t n = 100 + random_at(0) % 2000;
    const Scan doubles = inclusive_scan(n, PATTERN_LARGE, TYPE_DOUBLE, OP_ADD);
    ck_assert(!accepts(&doubles, (Value){.real = (float)fold_tree(&doubles, 0, n, 1).real}));

    const Scan floats = inclusive_scan(n, PATTERN_RANDOM, TYPE_FLOAT, OP_ADD);
    ck_assert(!accepts(&floats, (Value){.real = fold_tree(&floats, 0, n, 1).real + 1}));
}
END_TEST

// A diagnosis calls a fault `operand-order` if it goes away with OP_ADD's items.
START_TEST(digits_commute_only_with_add) {
    session.workspace.seed = (uint64_t)_i;
    for (ItemType type = TYPE_DIGITS2; type <= TYPE_DIGITS16; type++) {
        for (Operator op = OP_ADD; op <= OP_APPEND; op += OP_APPEND) {
            const Scan scan = inclusive_scan(2, op ? PATTERN_RAMP : PATTERN_RANDOM, type, op);
            const Value swapped =
                fold(&scan.variant, item_load(type, scan.in, 1), item_load(type, scan.in, 0));
            ck_assert_int_eq(accepts(&scan, swapped), op == OP_ADD);
        }
    }
}
END_TEST

static unsigned pick(unsigned bound) {
    static uint64_t picks;
    return (unsigned)(random_at(picks++) % bound);
}

START_TEST(a_variant_is_read_back_from_its_words) {
    session.workspace.seed = (uint64_t)_i;
    const Variant given = {.call = pick(CALL_SORT + 1),
                           .usage = pick(USE_LIFETIME + 1),
                           .type = pick(TYPE_DIGITS16 + 1),
                           .op = pick(OP_APPEND + 1),
                           .backward = pick(2),
                           .in_place = pick(2),
                           .has_values = pick(2),
                           .out_skew = pick(4),
                           .width = pick(1 << 20),
                           .plan_items = pick(1 << 24)};
    Variant read = {0};
    ck_assert_ptr_null(variant_parse(variant_words(given), &read));
    ck_assert_mem_eq(&read, &given, sizeof read);
}
END_TEST

START_TEST(a_bad_word_is_refused_by_name) {
    static const char *const words[] = {"flaot", "width", "width=", "width=-1", "plan=16777217"};
    for (size_t i = 0; i < LENGTH(words); i++) {
        const char *problem = variant_parse(text("max,%s", words[i]), &(Variant){0});
        ck_assert(problem && strstr(problem, text("\"%s\"", words[i])));
    }
}
END_TEST

TCase *items_tests(void) {
    TCase *tests = tcase_create("items");
    tcase_set_timeout(tests, 0);
    tcase_add_loop_test(tests, any_bracketing_is_accepted, 0, ROUNDS);
    tcase_add_loop_test(tests, the_error_bound_hides_no_lost_precision, 0, ROUNDS);
    tcase_add_loop_test(tests, digits_commute_only_with_add, 0, ROUNDS);
    tcase_add_loop_test(tests, a_variant_is_read_back_from_its_words, 0, ROUNDS);
    tcase_add_test(tests, a_bad_word_is_refused_by_name);
    return tests;
}
