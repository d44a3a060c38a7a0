// The command's plumbing: text, files, processes, digests and options.
#include "digest.h"
#include "files.h"
#include "kit.h"
#include "options.h"
#include "process.h"

#include <check.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

// Up to 40 bytes, rich in those that a shell treats specially.
static char *random_word(unsigned *seed) {
    static const char alphabet[] = "ab '\"\\$`*?;&|<>(){}~#!\n\t-=\xc3\xa9";
    const size_t length = (size_t)rand_r(seed) % 41;
    char *word = text_allocate(length + 1);
    for (size_t i = 0; i < length; i++)
        word[i] = alphabet[(size_t)rand_r(seed) % (sizeof alphabet - 1)];
    return word;
}

static Outcome shell(const char *script) {
    return command_run(&(Command){.argv = WORDS("sh", "-c", script)});
}

START_TEST(a_shell_reads_quoted_words_back) {
    unsigned seed = 1;
    Words words = {0}, quoted = WORDS("printf", "%s/");
    for (int i = 0; i < 500; i++) {
        words_add(&words, random_word(&seed));
        words_add(&quoted, text_quoted(words.items[i]));
    }
    ck_assert(
        text_equal(shell(words_join(quoted, " ")).output, text("%s/", words_join(words, "/"))));
}
END_TEST

static const char *digest_of(Words words) {
    Digest digest = {0};
    digest_words(&digest, words);
    return digest_name(digest);
}

START_TEST(any_change_changes_a_digest) {
    unsigned seed = 2;
    for (int round = 0; round < 2000; round++) {
        char *word = text("%sz", random_word(&seed));
        const char *before = digest_of(WORDS(word, "tail"));
        ck_assert_str_eq(before, digest_of(WORDS(text("%s", word), "tail")));
        ck_assert_str_ne(before, digest_of(WORDS(text("%st", word), "ail")));
        word[(size_t)rand_r(&seed) % strlen(word)] ^= 2;
        ck_assert_str_ne(before, digest_of(WORDS(word, "tail")));
    }
}
END_TEST

START_TEST(outcomes_tell_statuses_from_signals) {
    const Outcome failed = shell("echo out; echo error >&2; exit 7");
    ck_assert_int_eq(failed.status, 7);
    ck_assert_str_eq(failed.output, "out\nerror\n");
    const Outcome killed = shell("kill -SEGV $$");
    ck_assert_int_eq(killed.status, -1);
    ck_assert_int_eq(killed.signal, SIGSEGV);
}
END_TEST

START_TEST(a_time_limit_ends_a_program_and_its_children) {
    const char *lock_file = path_join(kit_scratch(), "held");
    const Outcome outcome = command_run(
        &(Command){.argv = WORDS("flock", lock_file, "sleep", "600"), .time_limit = 0.2});
    ck_assert(outcome.timed_out);
    lock_take(lock_file, NULL);  // `sleep` inherited it
}
END_TEST

START_TEST(the_first_to_end_is_returned) {
    const Process both[] = {process_start(&(Command){.argv = WORDS("sleep", "600")}),
                            process_start(&(Command){.argv = WORDS("true")})};
    Outcome outcome;
    ck_assert_uint_eq(process_wait_any(both, 2, &outcome), 1);
    ck_assert_int_eq(outcome.status, 0);
}
END_TEST

START_TEST(a_missing_program_cannot_be_judged) {
    command_run(&(Command){.argv = WORDS("scanlab-no-such-program")});
}
END_TEST

START_TEST(a_full_disk_cannot_be_judged) { file_write("/dev/full", "x", 1); }
END_TEST

START_TEST(a_lock_is_exclusive_until_released) {
    const char *path = path_join(kit_scratch(), "a lock");
    Lock first = lock_take(path, NULL), second;
    ck_assert(!lock_try(path, &second));
    lock_release(first);
    ck_assert(lock_try(path, &second));
}
END_TEST

static const Verb example = {
    .name = "example",
    .options = {{"D", "NAME", ""}, {"json", "FILE", ""}, {"all", NULL, ""}},
    .takes_rest = true};

START_TEST(options_mix_with_operands_until_two_dashes) {
    char *argv[] = {"example", "a", "-DX=1", "b", "-D", "Y", "--json=j", "--", "--all", "c", NULL};
    const Arguments arguments = arguments_parse(&example, 10, argv);
    ck_assert_str_eq(words_join(arguments.operands, " "), "a b");
    ck_assert_str_eq(words_join(option_values(&arguments, "D"), " "), "X=1 Y");
    ck_assert_str_eq(option_value(&arguments, "json"), "j");
    ck_assert(!option_given(&arguments, "all"));
    ck_assert_str_eq(words_join(arguments.rest, " "), "--all c");
}
END_TEST

START_TEST(bad_options_are_wrong_usage) {
    char *words[] = {"--jsonx", "--json", "-Q", "--all=1"};
    arguments_parse(&example, 2, (char *[]){"example", words[_i], NULL});
}
END_TEST

int main(void) {
    TCase *tests = tcase_create("base");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, a_shell_reads_quoted_words_back);
    tcase_add_test(tests, any_change_changes_a_digest);
    tcase_add_test(tests, outcomes_tell_statuses_from_signals);
    tcase_add_test(tests, a_time_limit_ends_a_program_and_its_children);
    tcase_add_test(tests, the_first_to_end_is_returned);
    tcase_add_exit_test(tests, a_missing_program_cannot_be_judged, STATUS_UNJUDGED);
    tcase_add_exit_test(tests, a_full_disk_cannot_be_judged, STATUS_UNJUDGED);
    tcase_add_test(tests, a_lock_is_exclusive_until_released);
    tcase_add_test(tests, options_mix_with_operands_until_two_dashes);
    tcase_add_loop_exit_test(tests, bad_options_are_wrong_usage, STATUS_USAGE, 0, 4);
    Suite *suite = suite_create("tools");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
