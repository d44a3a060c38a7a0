// Seeded property tests of the simulator's parts, each against a plain model of it.
#include "base/table.h"
#include "check/check.h"
#include "exec/row_arithmetic.h"

#include <check.h>
#include <stdlib.h>

static uint64_t seed;
static uint32_t random_below(uint64_t limit) { return (uint32_t)(scramble(++seed) % limit); }

START_TEST(knowledge_is_a_vector_clock) {
    enum { KEYS = 48, SETS = 12 };
    Arena arena = {0};
    uint64_t keys[KEYS];
    const Known *sets[SETS] = {0};
    uint32_t model[SETS][KEYS] = {{0}};
    for (int k = 0; k < KEYS; k++) keys[k] = about_thread(random_below(1 << k % 24), k * 37 % 2048);
    for (int step = 0; step < 3000; step++) {
        const uint32_t into = random_below(SETS), from = random_below(SETS),
                       key = random_below(KEYS);
        if (step % 50 == 0) {
            sets[into] = NULL;
            memset(model[into], 0, sizeof model[into]);
        } else if (step % 4) {
            const uint32_t time = 1 + random_below(1000);
            sets[into] = known_join(&arena, sets[into], known_fact(&arena, keys[key], time));
            model[into][key] = MAX(model[into][key], time);
        } else {
            sets[into] = known_join(&arena, sets[into], sets[from]);
            ck_assert_ptr_eq(known_join(&arena, sets[into], sets[from]), sets[into]);
            for (int k = 0; k < KEYS; k++) model[into][k] = MAX(model[into][k], model[from][k]);
        }
        int wrong = 0;
        for (int k = 0; k < KEYS; k++) wrong += known_time(sets[from], keys[k]) != model[from][k];
        ck_assert_int_eq(wrong, 0);
    }
    arena_free(&arena);
}

START_TEST(a_table_keeps_the_first_value) {
    enum { KEYS = 2000 };
    Table table = {0};
    uint32_t model[KEYS];
    memset(model, 0xff, sizeof model);
    for (uint32_t step = 0; step < 5000; step++) {
        const uint64_t key = random_below(KEYS);
        ck_assert_uint_eq(table_find(&table, key << 40), model[key]);
        if (model[key] == TABLE_MISSING) model[key] = step;
        ck_assert_uint_eq(table_intern(&table, key << 40, step), model[key]);
    }
    table_free(&table);
}

static uint32_t edgy_word(void) {
    static const uint32_t edges[] = {0, 1, 2, 31, 32, 33, 63, 64, INT32_MAX, 1u << 31, UINT32_MAX};
    const uint32_t word = random_below(1ull << 32);
    return random_below(3) ? word >> random_below(32) : edges[random_below(COUNT_OF(edges))];
}

static const struct {
    Opcode op;
    Arithmetic arithmetic;
    Type type;
} twins[] = {
    {OP_ADD, DO_add, TYPE_U32},     {OP_MAD, DO_mad, TYPE_S32},     {OP_DIV_S, DO_div, TYPE_S32},
    {OP_DIV_U, DO_div, TYPE_U32},   {OP_REM_S, DO_rem, TYPE_S32},   {OP_REM_U, DO_rem, TYPE_U32},
    {OP_MIN_S, DO_min, TYPE_S32},   {OP_MAX_U, DO_max, TYPE_U32},   {OP_SHL, DO_shl, TYPE_B32},
    {OP_SHR_S, DO_shr, TYPE_S32},   {OP_SHR_U, DO_shr, TYPE_U32},   {OP_ADD64, DO_add, TYPE_U64},
    {OP_SUB64, DO_sub, TYPE_U64},   {OP_MUL64, DO_mul, TYPE_S64},   {OP_SHL64, DO_shl, TYPE_B64},
    {OP_ADD_F32, DO_add, TYPE_F32}, {OP_MUL_F32, DO_mul, TYPE_F32}, {OP_DIV_F32, DO_div, TYPE_F32},
    {OP_FMA_F32, DO_fma, TYPE_F32},
};

START_TEST(row_arithmetic_agrees_with_scalar) {
    enum { SOURCES = 6 };
    static Row rows[SOURCES + 2], mask;
    static Warp warp = {.banks = {rows}};
    const bool wide = types[twins[_i].type].bits == 64;
    Instruction in = {
        .op = twins[_i].op, .arithmetic = twins[_i].arithmetic, .type = twins[_i].type};
    for (unsigned r = 0; r < SOURCES; r++) in.src[r] = register_operand(r);
    for (unsigned r = 0; r < 2; r++) in.dst[r] = register_operand(SOURCES + r);
    for (int round = 0; round < 500; round++) {
        for (int lane = 0; lane < WARP_SIZE; lane++) {
            for (size_t r = 0; r < COUNT_OF(rows); r++) rows[r].lane[lane] = edgy_word();
            mask.lane[lane] = random_below(8) ? UINT32_MAX : 0;
        }
        const Row before = rows[SOURCES];
        ck_assert(compute_rows(&warp, &in, &mask));
        for (int lane = 0; lane < WARP_SIZE; lane++) {
            uint64_t x[4] = {0};
            for (int s = 0; s < 3; s++)
                x[s] = wide ? join_halves(rows[2 * s].lane[lane], rows[2 * s + 1].lane[lane])
                            : rows[s].lane[lane];
            const uint64_t got =
                join_halves(rows[SOURCES].lane[lane], rows[SOURCES + 1].lane[lane]);
            const uint64_t wanted = mask.lane[lane] ? evaluate(&in, x).value : before.lane[lane];
            if ((got ^ wanted) & low_bits(wide && mask.lane[lane] ? 64 : 32))
                ck_abort_msg("%#jx and %#jx give %#jx, not %#jx", x[0], x[1], got, wanted);
        }
    }
}

START_TEST(bank_conflicts_are_the_extra_passes) {
    Region region = {0};
    Access access = {.region = &region};
    for (int round = 0; round < 3000; round++) {
        access.bytes = 1u << random_below(5);
        const Lanes lanes = round % 2 ? ALL_LANES : random_below(1ull << 32);
        const uint32_t stride = random_below(40), jitter = round % 3 ? 1 : 1 + random_below(200);
        for (uint32_t lane = 0; lane < WARP_SIZE; lane++)
            access.offset.lane[lane] = (lane * stride + random_below(jitter)) * access.bytes;

        unsigned wanted = 0;
        const unsigned words = rows_in(&access), group = WARP_SIZE / words;
        for (unsigned first = 0; first < WARP_SIZE; first += group) {
            bool asked[8192] = {0};
            unsigned passes[32] = {0}, most = 1;
            for (unsigned i = first * words; i < (first + group) * words; i++) {
                const uint32_t word = access.offset.lane[i / words] / 4 + i % words;
                if (!(lanes & lane_bit(i / words)) || asked[word]) continue;
                asked[word] = true;
                passes[word % 32]++;
                most = MAX(most, passes[word % 32]);
            }
            wanted += most - 1;
        }
        ck_assert_uint_eq(bank_conflicts(&access, lanes, &(Conflict){0}), wanted);
    }
}

START_TEST(shadows_remember_each_byte) {
    enum { BYTES = 61 };
    for (int round = 0; round < 200; round++) {
        Region region = {.size = BYTES};
        CellState model[BYTES] = {0};
        shadow_create(&region);
        for (int step = 0; step < 6; step++) {
            const uint32_t unit = 4 >> random_below(step / 2 + 1);
            const uint32_t from = random_below(BYTES) / unit * unit;
            const uint32_t bytes = random_below(BYTES - from + 1) / unit * unit;
            const CellState state = random_below(3) ? WRITTEN : NEVER_WRITTEN;
            region_mark(&region, from, bytes, state);
            memset(&model[from], state, bytes);
            size_t span = 0;
            while (span < BYTES - from && model[from + span] == WRITTEN) span++;
            ck_assert_uint_eq(region_span(&region, from, BYTES - from, WRITTEN), span);
        }
        shadow_free(&region);
    }
}

static const int example_line = __LINE__ + 1;
void example(const int *restrict in,  // a comment, with commas
             float rows[][WARP_SIZE], size_t n);

START_TEST(names_are_the_sources_own) {
    ck_assert_str_eq(source_name("_ZZ10scanBlocksPKiPiS1_iE4tree").text, "tree");
    ck_assert_str_eq(source_name("_Z4scanILi5EEvPKiPi").text, "scan");
    ck_assert_str_eq(source_name("_ZN12_GLOBAL__N_14tileE").text, "tile");
    ck_assert_str_eq(source_name("plain_c").text, "plain_c");

    const SourceLine here = source_line(__FILE__, example_line);
    ck_assert_str_eq(argument_name(&here, "example", 0).text, "in");
    ck_assert_str_eq(argument_name(&here, "example", 1).text, "rows");
    ck_assert_str_eq(argument_name(&here, "example", 2).text, "n");
    ck_assert_str_eq(argument_name(&here, "example", 3).text, "");
}

int main(void) {
    TCase *parts = tcase_create("parts");
    tcase_set_timeout(parts, 60);
    tcase_add_test(parts, knowledge_is_a_vector_clock);
    tcase_add_test(parts, a_table_keeps_the_first_value);
    tcase_add_loop_test(parts, row_arithmetic_agrees_with_scalar, 0, COUNT_OF(twins));
    tcase_add_test(parts, bank_conflicts_are_the_extra_passes);
    tcase_add_test(parts, shadows_remember_each_byte);
    tcase_add_test(parts, names_are_the_sources_own);
    Suite *suite = suite_create("simulator");
    suite_add_tcase(suite, parts);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
