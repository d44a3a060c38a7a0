// The command line of a stage's suite, stageN-sim or stageN-gpu. It is the parent of every test.
#include "backend.h"
#include "fail.h"
#include "hints.h"
#include "toolchain.h"

#include <getopt.h>
#include <stdlib.h>

extern const int stage_number;  // CMake writes it

enum { MOST_TRIED_ITEMS = 1 << 25 };

static const char usage[] =
    "usage: SUITE [TEST] [--alone] [--out DIR]\n"
    "       SUITE try (--input \"3 1 7 0\" | -n N [--pattern ones|one-hot|ramp|random|large])\n"
    "                 [--variant WORDS] [--counted] [--observer LIBRARY] [--out DIR]\n";

typedef struct {
    const char *out, *under;
    bool has_input;
    Trial trial;
} Options;

static _Noreturn void refuse(const char *why) {
    fprintf(stderr, "scanlab: %s\n", why);
    exit(STATUS_USAGE);
}

// The contract promises that the sum of every range fits an int.
static void read_input(const char *list, Trial *trial) {
    const Words words = words_split(list, " \t\r\n,;[]{}");
    int *items = text_allocate(words.count * sizeof(int));
    long long sum = 0, lowest = 0, highest = 0;
    for (size_t i = 0; i < words.count; i++) {
        char *end;
        const long long item = strtoll(words.items[i], &end, 10);
        if (*end || item < INT32_MIN || item > INT32_MAX)
            refuse(text("--input has \"%s\", which is not an int", words.items[i]));
        items[i] = (int)item;
        sum += item;
        if (sum - lowest > INT32_MAX || sum - highest < INT32_MIN)
            refuse(text("--input overflows: a sum that ends at item %zu does not fit an int", i));
        lowest = sum < lowest ? sum : lowest;
        highest = sum > highest ? sum : highest;
    }
    session.given_input = items;
    trial->n = words.count;
    trial->pattern = PATTERN_GIVEN;
}

static Pattern pattern_named(const char *name) {
    for (Pattern pattern = PATTERN_ONES; pattern < PATTERN_GIVEN; pattern++)
        if (text_equal(pattern_name(pattern), name)) return pattern;
    refuse(text("--pattern is ones, one-hot, ramp, random or large, not \"%s\"", name));
}

static size_t number_option(const char *option) {
    uint64_t number;
    if (!parse_number(optarg, &number) || number > MOST_TRIED_ITEMS)
        refuse(
            text("%s takes a number from 0 to %d, not \"%s\"", option, MOST_TRIED_ITEMS, optarg));
    return number;
}

static Options parse_options(int argc, char **argv) {
    static const struct option known[] = {
        {"from", required_argument, NULL, 'f'},     {"out", required_argument, NULL, 'o'},
        {"under", required_argument, NULL, 'u'},    {"input", required_argument, NULL, 'i'},
        {"pattern", required_argument, NULL, 'p'},  {"variant", required_argument, NULL, 'v'},
        {"alone", no_argument, NULL, 'a'},          {"counted", no_argument, NULL, 'c'},
        {"observer", required_argument, NULL, 'b'}, {0}};
    Options options = {.trial.pattern = PATTERN_RAMP};
    const char *input = NULL, *variant = "";
    for (int option; (option = getopt_long(argc, argv, "n:", known, NULL)) != -1;) {
        switch (option) {
        case 'f': break;  // the compile's result names the source
        case 'o': options.out = optarg; break;
        case 'u': options.under = optarg; break;
        case 'i': input = optarg; break;
        case 'n': options.trial.n = number_option("-n"); break;
        case 'p': options.trial.pattern = pattern_named(optarg); break;
        case 'v': variant = optarg; break;
        case 'a': session.is_alone = true; break;
        case 'c': options.trial.is_counted = true; break;
        case 'b': session.observer = path_absolute(optarg); break;
        default: refuse(usage);
        }
        options.has_input |= option == 'i' || option == 'n';
    }
    if (input) read_input(input, &options.trial);
    const char *problem = variant_parse(variant, &options.trial.variant);
    if (!problem) problem = variant_settle(&options.trial.variant);
    if (problem) refuse(text("--variant: %s", problem));
    if (argc - optind > 1) refuse(usage);
    return options;
}

// Whether the one-input mode, given the record's trial, would show the same.
static bool can_be_replayed(const Record *record) {
    const Trial *trial = &record->trial;
    switch (record->finding.kind) {
    case KIND_NOT_STARTED: return false;
    case KIND_STALE_STATE: return trial->variant.usage == USE_REUSED;
    case KIND_MISALIGNED: return !trial->is_counted && !trial->is_fixed;
    default: return record->runner && !trial->is_fixed && trial->injection == FAIL_NOTHING;
    }
}

static Result conclude(Record record) {
    Result result = {.verdict = VERDICT_PASSED};
    const Record counted = record;
    if (record.has_failed && blame_earlier_stage(&record.finding)) {
        result = result_of(record.finding);
    } else if (record.has_failed) {
        diagnose(&record);
        explain_place(&record.finding);
        add_hint(&session.workspace, &record.finding, record.topic);
        result = result_of(record.finding);
        if (result.verdict == VERDICT_FAILED && can_be_replayed(&record)) {
            result.failing_n = record.trial.n;
            result.failing_pattern = pattern_name(record.trial.pattern);
            result.failing_variant = variant_words(record.trial.variant);
        }
    }
    backend_add_counts(&counted, &result);
    return result;
}

static int run_test(const char *test, const char *name) {
    result_forget(&session.workspace, name);
    const Result result = conclude(fork_test(test));
    return result_publish(&session.workspace, name, &result);
}

static int try_one_input(Trial trial, const char *name) {
    result_forget(&session.workspace, name);
    session.is_trying = true;
    const Result result = conclude(fork_trial(stage_runner, trial));
    return result_publish(&session.workspace, name, &result);
}

// As CTest would: a test whose `needs` failed is not run. A fault outranks "could not judge".
static int run_all_on_sim(const Stage *stage) {
    bool has_passed[MAX_STAGE_LIST] = {0};
    int worst = STATUS_PASSED;
    for (int i = 0; i < stage->test_count; i++) {
        const StageTest *test = &stage->tests[i];
        result_forget(&session.workspace, test->name);
        if (!test->on_sim || (test->needs && !has_passed[test->needs - stage->tests])) continue;
        const int status = run_test(test->name, test->name);
        has_passed[i] = status == STATUS_PASSED;
        if (!has_passed[i] && worst != STATUS_FAULT) worst = status;
    }
    return worst;
}

// Hardware earns no points, so all its tests share one result. The sanitizer is slow, and skips the
// tests that only a GPU is fast enough for.
static int run_all_on_gpu(const Stage *stage, const char *name) {
    result_forget(&session.workspace, name);
    Result result = {.verdict = VERDICT_PASSED};
    for (int i = 0; i < stage->test_count && result.verdict == VERDICT_PASSED; i++) {
        const StageTest *test = &stage->tests[i];
        if (test->on_gpu && (test->on_sim || !session.is_under_sanitizer))
            result = conclude(fork_test(test->name));
    }
    return result_publish(&session.workspace, name, &result);
}

int main(int argc, char **argv) {
    const Options options = parse_options(argc, argv);
    const char *name = argv[optind];
    session.workspace = workspace_open(stage_number, NULL, options.out);
    session.is_under_sanitizer = options.under != NULL;
    toolchain_extend_path();  // the simulator runs addr2line

    const Stage *stage = session.workspace.stage;
    const bool is_try = name && text_equal(name, "try");
    if (is_try != options.has_input || (name && !is_try && !stage_test(stage, name))) refuse(usage);

    Result compiled;
    if (!result_load(&session.workspace, backend_is_gpu ? "gpu-compile" : "compile", &compiled) ||
        compiled.verdict != VERDICT_PASSED)
        fail_setup("run `scanlab-stage compile` first", "stage %d is not compiled in %s",
                   stage_number, session.workspace.out);
    session.source = compiled.source;
    const bool is_one_file = stage->files.count == 1 && stage->use_count == 0;
    session.workspace.from =
        is_one_file ? compiled.source : path_folder(path_folder(compiled.source));

    // Runs under different tools may share a workspace, so each names its own result.
    const char *result_name = options.under ? options.under : name ? name : "gpu";
    if (is_try) return try_one_input(options.trial, result_name);
    if (name) return run_test(name, result_name);
    if (backend_is_gpu) return run_all_on_gpu(stage, result_name);
    return run_all_on_sim(stage);
}
