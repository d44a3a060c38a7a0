// The command line of scanlab-stage. CTest runs it, and so can a grader that has no CMake.
#include "driver.h"
#include "toolchain.h"

#include <getopt.h>

static const char usage[] =
    "usage: scanlab-stage compile STAGE [--gpu | --checked-only]\n"
    "       scanlab-stage gpu STAGE\n"
    "       scanlab-stage sanitize STAGE [--tool memcheck|racecheck|initcheck|synccheck]\n"
    "                                    [--as NAME -- SUITE_ARGUMENT...]\n"
    "options: --from PATH  --out DIR  --require-gpu\n";

static const char *const sanitizer_tools[] = {"memcheck", "racecheck", "initcheck", "synccheck"};

typedef struct {
    const char *from, *out, *tool, *name;
    bool gpu, checked_only, require_gpu;
} Options;

static bool parse_options(int argc, char **argv, Options *options) {
    static const struct option known[] = {
        {"from", required_argument, NULL, 'f'},  {"out", required_argument, NULL, 'o'},
        {"tool", required_argument, NULL, 't'},  {"as", required_argument, NULL, 'a'},
        {"gpu", no_argument, NULL, 'g'},         {"checked-only", no_argument, NULL, 'c'},
        {"require-gpu", no_argument, NULL, 'r'}, {0}};
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        switch (option) {
        case 'f': options->from = optarg; break;
        case 'o': options->out = optarg; break;
        case 't': options->tool = optarg; break;
        case 'a': options->name = optarg; break;
        case 'g': options->gpu = true; break;
        case 'c': options->checked_only = true; break;
        case 'r': options->require_gpu = true; break;
        default: return false;
        }
    }
    for (size_t i = 0; i < LENGTH(sanitizer_tools); i++)
        if (text_equal(options->tool, sanitizer_tools[i]))
            return options->name ? argc - optind > 2 : argc - optind == 2;
    return false;
}

static int compile_for_sim(const Workspace *workspace, const Options *options) {
    lock_take(path_join(workspace->out, "compile.lock"), NULL);
    result_forget(workspace, "compile");
    for (int i = 0; i < workspace->stage->test_count; i++)
        result_forget(workspace, workspace->stage->tests[i].name);
    path_remove(workspace_library(workspace, BUILD_COUNTED));
    const Result result = compile_stage(workspace, (Build[]){BUILD_CHECKED, BUILD_COUNTED},
                                        options->checked_only ? 1 : 2);
    return result_publish(workspace, "compile", &result);
}

static int compile_for_gpu(const Workspace *workspace, const Options *options) {
    lock_take(path_join(workspace->out, "gpu-compile.lock"), NULL);
    result_forget(workspace, "gpu-compile");
    result_forget(workspace, "gpu");
    for (size_t i = 0; i < LENGTH(sanitizer_tools); i++)
        result_forget(workspace, sanitizer_tools[i]);
    Result result;
    if (gpu_is_usable(options->require_gpu, &result))
        result = compile_stage(workspace, (Build[]){BUILD_GPU}, 1);
    return result_publish(workspace, "gpu-compile", &result);
}

static int test_on_gpu(const Workspace *workspace, const Options *options) {
    Result result;
    if (gpu_is_usable(options->require_gpu, &result)) return run_on_gpu(workspace);
    return result_publish(workspace, "gpu", &result);
}

// Whoever asks for a part of the suite has found the GPU, and asking the driver again takes long.
static int sanitize(const Workspace *workspace, const Options *options, Words part) {
    const Sanitizing run = {options->tool, options->name ? options->name : options->tool, part};
    Result result;
    if (part.count || gpu_is_usable(options->require_gpu, &result))
        result = run_under_sanitizer(workspace, &run, options->require_gpu);
    return result_publish(workspace, run.name, &result);
}

static int say_left_out(const Workspace *workspace) {
    const Result result = result_of(finding_new(
        KIND_BROKEN_SETUP, NULL, "stage %d is not part of this kit", workspace->stage->number));
    return result_publish(workspace, "left-out", &result);
}

int main(int argc, char **argv) {
    Options options = {.tool = "memcheck"};
    uint64_t number;
    if (parse_options(argc, argv, &options) && parse_number(argv[optind + 1], &number) &&
        number <= MAX_STAGES) {
        const char *verb = argv[optind];
        const Workspace workspace = workspace_open((int)number, options.from, options.out);
        handle_interrupts();
        toolchain_extend_path();
        if (workspace.stage->left_out) return say_left_out(&workspace);
        if (text_equal(verb, "compile"))
            return (options.gpu ? compile_for_gpu : compile_for_sim)(&workspace, &options);
        if (text_equal(verb, "gpu")) return test_on_gpu(&workspace, &options);
        if (text_equal(verb, "sanitize"))
            return sanitize(&workspace, &options, words_from((const char **)argv + optind + 2));
    }
    fputs(usage, stderr);
    return STATUS_USAGE;
}
