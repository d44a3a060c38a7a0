// scanlab trace: runs a stage or a program under the recorder, and makes a page of what it did.
#include "fail.h"
#include "inputs.h"
#include "kit.h"
#include "page.h"
#include "program/program.h"
#include "settings.h"
#include "stage/outcome.h"
#include "toolchain.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Without -n: one small tree, or for a stage that takes any size, two tiles and a short one. The
// stages that build on others have larger tiles.
enum { FEW_ITEMS = 16, MANY_ITEMS = 1200, MORE_ITEMS = 4000, DEFAULT_SECONDS = 60 };

static const char *recorder_path(void) {
    const char *path = path_join(kit_library_folder(), "libscanlab_recorder.so");
    if (!is_file(path)) fail_setup("build or install the kit again", "%s is missing", path);
    return path;
}

// The programs that we start from here on inherit it. A negative number unsets it.
static void instruct_recorder(const char *setting, long long number) {
    if (number < 0)
        unsetenv(setting);
    else
        setenv(setting, text("%lld", number), 1);
}

// The file lies in memory, so a full disk cannot lose a record.
static const char *new_record_file(void) {
    const int descriptor = memfd_create("trace", 0);
    if (descriptor < 0) fail_system("make", "a file for the trace");
    const char *path = text("/proc/self/fd/%d", descriptor);
    setenv(TRACE_FILE, path, 1);
    return path;
}

static const char *read_records(const char *path) {
    const char *records = file_read(path, NULL);
    if (!records) fail_system("read", path);
    return records;
}

static void refuse_options(const Arguments *arguments, Words names, const char *why) {
    for (size_t i = 0; i < names.count; i++)
        if (option_given(arguments, names.items[i]))
            fail_usage("-%s%s %s", names.items[i][1] ? "-" : "", names.items[i], why);
}

// ---- A stage ----

static Words input_for(const Arguments *arguments, const Stage *stage, Trace *trace, long long *n) {
    const char *items = option_value(arguments, "input");
    const char *pattern = option_value(arguments, "pattern");
    if (items) {
        refuse_options(arguments, WORDS("n", "pattern"), "cannot go with --input");
        *n = (long long)words_split(items, " \t\r\n,;[]{}").count;
        trace->subtitle = text("%lld given items", *n);
        return WORDS("--input", items);
    }
    const int usual = stage->use_count                   ? MORE_ITEMS
                      : stage->budget_items > MANY_ITEMS ? MANY_ITEMS
                                                         : FEW_ITEMS;
    *n = option_number(arguments, "n", 0, LLONG_MAX, usual);
    if (!pattern) pattern = "ramp";
    trace->subtitle = text("n = %s, pattern %s", text_figure((double)*n), pattern);
    return WORDS("-n", text("%lld", *n), "--pattern", pattern);
}

// A finding about the result has no line, and starts with the item: "out[3] is 7, but ...".
static Item first_wrong_item(const StageOutcome *outcome) {
    Finding finding;
    if (!result_finding(outcome->cause, &finding) || finding.where.line > 0) return (Item){0};
    const int length = (int)strcspn(finding.message, "[ ");
    if (finding.message[length] != '[') return (Item){0};
    return (Item){text("%.*s", length, finding.message),
                  strtoll(finding.message + length + 1, NULL, 10)};
}

// A wrong item shows only after the run. Runs repeat exactly, so a second one finds who wrote it.
static const char *record_writers(const Stage *stage, const char *workspace, Words input,
                                  long long item, long long n) {
    const char *records = new_record_file();
    instruct_recorder(TRACE_ITEM, item);
    instruct_recorder(TRACE_ITEMS, n);
    Command suite = {.argv = WORDS(stage_program(text("stage%d-sim", stage->number)), "try",
                                   "--out", workspace)};
    words_extend(&suite.argv, input);
    command_run(&suite);
    return records;
}

static Trace trace_stage(const Arguments *arguments) {
    refuse_options(arguments, WORDS("D", "I", "std", "seconds"), "is for a program, not a stage");
    if (arguments->rest.count) fail_usage("a stage takes no arguments after --");
    const Selection selection = selection_from(arguments);
    if (selection.stage_count != 1) fail_usage("name one stage");
    const Stage *stage = selection.stages[0];
    Trace trace = {.title = text("Stage %d: %s", stage->number, stage->title)};
    long long n = 0;
    Words input = input_for(arguments, stage, &trace, &n);
    const bool is_optimised = option_given(arguments, "optimised");
    const char *variant = option_value(arguments, "variant");
    if (variant) words_add(&input, "--variant", variant);
    if (variant) trace.subtitle = text("%s, %s", trace.subtitle, variant);
    words_add(&input, "--observer", recorder_path(), is_optimised ? "--counted" : NULL);

    Lock lock;
    const char *workspace = selection_workspace(&selection, &lock), *records = new_record_file();
    StageOutcome outcome = stage_compile(&selection, stage, workspace, is_optimised);
    report_cause(&outcome);
    if (!outcome.cause) {
        json_decref(outcome.tests);
        outcome = stage_try(&selection, stage, workspace, input);
        if (outcome.cause && !json_object_get(outcome.cause, "stage")) report_cause(&outcome);
        trace.wrong = first_wrong_item(&outcome);
    }
    if (trace.wrong.array) records = record_writers(stage, workspace, input, trace.wrong.index, n);

    const bool is_one_file = is_file(selection.from);
    const Words folder = WORDS(is_one_file ? path_folder(selection.from) : selection.from);
    const Words main = WORDS(text("%s/%s/%s", selection.from, stage->folder, stage->files.at[0]));
    trace.own_files = is_one_file ? WORDS(selection.from) : files_under(main, folder);
    words_extend(&trace.own_files, files_under(stage_inputs(stage, workspace), folder));
    lock_release(lock);

    trace.verdict = outcome.verdict;
    trace.records = read_records(records);
    trace.findings = json_array();
    json_array_extend(trace.findings, json_object_get(outcome.cause, "findings"));
    json_decref(outcome.tests);
    return trace;
}

// ---- A program ----

// Its sources, and the headers that they include from their own folders or those given with -I.
static Words program_files(const Recipe *recipe) {
    Words files = {0}, folders = {0}, flags = {0};
    words_extend(&files, recipe->sources);
    words_extend(&folders, recipe->include_folders);
    for (size_t i = 0; i < folders.count; i++) words_add(&flags, text("-I%s", folders.items[i]));
    for (size_t i = 0; i < recipe->defines.count; i++)
        words_add(&flags, text("-D%s", recipe->defines.items[i]));
    for (size_t i = 0; i < files.count; i++) words_add(&folders, path_folder(files.items[i]));

    Words listing = WORDS("-M", "-o", "traced.d");
    words_extend(&listing, nvcc_wrap(path_join(kit_scratch(), "traced.cu"), files, flags));
    const Command nvcc = nvcc_command(listing);
    command_run(&nvcc);
    words_extend(&files,
                 files_under(inputs_listed_in(path_join(kit_scratch(), "traced.d")), folders));
    return files;
}

static Trace trace_program(const Arguments *arguments) {
    refuse_options(arguments, WORDS("reference", "from", "n", "pattern", "input", "variant"),
                   "is for a stage, not a program. The program's own arguments go after --");
    Recipe recipe = recipe_from(arguments);
    recipe.optimised = option_given(arguments, "optimised");
    words_add(&recipe.libraries, recorder_path());
    instruct_recorder(TRACE_SECONDS,
                      option_number(arguments, "seconds", 1, INT_MAX, DEFAULT_SECONDS));

    Finding failure;
    const char *program = program_build(&recipe, &failure), *records = new_record_file();
    const ProgramResult result =
        program ? program_run(program, arguments->rest, (Words){0}) : program_not_built(&failure);
    return (Trace){.title = path_name(recipe.sources.items[0]),
                   .subtitle = words_join(arguments->rest, " "),
                   .verdict = verdict_of(result.status),
                   .findings = result.findings,
                   .records = read_records(records),
                   .own_files = program_files(&recipe)};
}

static ExitStatus trace(const Arguments *arguments) {
    if (!arguments->operands.count) fail_usage("name a stage or a .cu file");
    const char *page = option_value(arguments, "o");
    if (!page) fail_usage("name the page to write: -o trace.html");
    require_output_path("-o", page);
    const long long launch = option_number(arguments, "launch", 1, LLONG_MAX, 0);
    const long long block = option_number(arguments, "block", 0, LLONG_MAX, -1);
    instruct_recorder(TRACE_LAUNCH, launch - 1);
    instruct_recorder(TRACE_BLOCK, block);

    const bool is_program = strchr(path_name(arguments->operands.items[0]), '.');
    Trace traced = is_program ? trace_program(arguments) : trace_stage(arguments);
    traced.is_optimised = option_given(arguments, "optimised");
    const size_t blocks = page_write(&traced, page);
    json_decref(traced.findings);
    fflush(stdout);
    if (blocks)
        fprintf(stderr, "scanlab: open %s in a browser: it shows %zu block%s\n", page, blocks,
                blocks == 1 ? "" : "s");
    else
        fprintf(stderr, "scanlab: %s has no steps to show, since no %s ran\n", page,
                launch > 0 || block >= 0 ? "such block" : "kernel");
    return verdict_status(traced.verdict);
}

const Verb trace_verb = {
    .name = "trace",
    .summary = "make a page that steps through your kernel, barrier by barrier",
    .usage = "STAGE [--reference | --from PATH] [-n N | --input \"3 1 7 0\"] -o PAGE.html\n"
             "       scanlab trace FILE.cu... [-D NAME[=VALUE]] -o PAGE.html [-- ARGUMENT...]",
    .details = "The page needs no network. It keeps the first three blocks of each launch, the "
               "last,\nand any that goes wrong. The exit status is the run's verdict.",
    .examples = "scanlab trace 1 -o trace.html               watch your scan of 16 items\n"
                "scanlab trace 2 -n 5000 --block 7 -o t.html watch one block of many\n"
                "scanlab trace reduce.cu -o trace.html       watch a program of your own",
    .options = {{"o", "PAGE.html", "the page to write"},
                SELECTION_OPTIONS,
                {"n", "N", "call the stage on N items"},
                {"pattern", "NAME", "the items for -n: ones, one-hot, ramp, random or large"},
                {"input", "ITEMS", "call the stage on these items"},
                {"variant", "WORDS", "from stage 4 on, how to call it: float,max,backward"},
                {"launch", "N", "keep blocks of this launch alone, counting from 1"},
                {"block", "N", "keep this block of each launch"},
                {"optimised", NULL, "trace the optimised code, from which budgets are counted"},
                {"seconds", "N", "stop a program after this long (60)"},
                RECIPE_OPTIONS},
    .takes_rest = true,
    .run = trace,
};
