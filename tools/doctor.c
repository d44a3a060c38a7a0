// scanlab doctor: what this machine has, which tests will run on it, and how to mend what is
// broken.
#include "fail.h"
#include "files.h"
#include "health/health.h"
#include "kit.h"
#include "options.h"
#include "program/program.h"
#include "toolchain.h"

#include <string.h>

typedef struct {
    Finding problems[2 * MAX_GPUS + 8];
    int problem_count;
} Diagnosis;

static void row(const char *label, const char *value) { printf("  %-19s%s\n", label, value); }

static Finding *next_problem(Diagnosis *diagnosis) {
    return &diagnosis->problems[diagnosis->problem_count];
}

// Takes the result of a check that was given next_problem(), and returns whether all is well.
static bool well(Diagnosis *diagnosis, bool has_problem) {
    diagnosis->problem_count += has_problem;
    return !has_problem;
}

// The line of a tool's --version that holds `marker`.
static const char *version_line(const char *path, const char *marker) {
    const Command command = {.argv = WORDS(path, "--version"), .time_limit = 60};
    const Words lines = words_split(command_run(&command).output, "\n");
    for (size_t i = 0; i < lines.count; i++)
        if (strstr(lines.items[i], marker)) return lines.items[i];
    return "unknown version";
}

static bool examine_tool(Diagnosis *diagnosis, const char *label, Tool tool, const char *marker) {
    const char *path = tool_find(tool);
    row(label, path ? text("%s, at %s", version_line(path, marker), path) : "missing");
    return well(diagnosis, missing_tool_problem(tool, next_problem(diagnosis)));
}

static bool simulator_problem(Finding *problem) {
    const Recipe recipe = {.sources = WORDS(path_join(kit_scratch(), write_probe()))};
    const char *program = program_build(&recipe, problem);
    if (!program) return true;
    const Outcome outcome = command_run(&(Command){.argv = WORDS(program), .time_limit = 60});
    if (outcome.status == 0) return false;
    setup_problem(problem, "the simulator cannot run a program that is known to be right",
                  "build or install the kit again");
    finding_note(problem, NULL, "%s", outcome.output);
    return true;
}

static bool examine_compilers(Diagnosis *diagnosis) {
    bool present = examine_tool(diagnosis, "toolkit", TOOL_NVCC, "release");
    present &= examine_tool(diagnosis, "host compiler", TOOL_HOST_CXX, "");
    present &= examine_tool(diagnosis, "CMake", TOOL_CTEST, "version");
    present &= examine_tool(diagnosis, "addr2line", TOOL_ADDR2LINE, "");
    return present && well(diagnosis, toolkit_problem(next_problem(diagnosis))) &&
           well(diagnosis, compiler_problem(next_problem(diagnosis)));
}

static Driver examine_driver(void) {
    const Driver driver = driver_query();
    row("driver", driver.version ? text("supports CUDA %s", cuda_version_name(driver.version))
                  : driver.error ? "does not start"
                                 : "none");
    if (!driver.gpu_count) row("GPU", "none");
    for (int i = 0; i < driver.gpu_count; i++) {
        const Gpu *gpu = &driver.gpus[i];
        row(text("GPU %d", i),
            text("%s, compute capability %d.%d, %.0f GiB", gpu->name, gpu->capability / 10,
                 gpu->capability % 10, (double)gpu->bytes / (1 << 30)));
    }
    return driver;
}

static void print_tests(Diagnosis *diagnosis, bool compiles, const Driver *driver) {
    const bool simulator = compiles && well(diagnosis, simulator_problem(next_problem(diagnosis)));
    const bool driven =
        compiles && well(diagnosis, driver_problem(driver, next_problem(diagnosis)));
    const bool has_sanitizer = tool_find(TOOL_SANITIZER);
    bool hardware = driven, sanitizer = true;
    for (int i = 0; driven && i < driver->gpu_count; i++) {
        const char *probe = NULL;
        if (!well(diagnosis, gpu_problem(driver, i, &probe, next_problem(diagnosis))))
            hardware = false;
        else if (has_sanitizer)
            sanitizer &= well(diagnosis, sanitizer_problem(i, probe, next_problem(diagnosis)));
    }
    static const char runs[] = "will run", broken[] = "cannot run: see below";
    const char *no_gpu = !driver->gpu_count && !driver->error ? "skipped: no GPU" : NULL;
    puts("\nTests");
    row("simulator", simulator ? "will run; grades come from these alone" : broken);
    row("GPU", no_gpu ? no_gpu : hardware ? runs : broken);
    row("compute-sanitizer", no_gpu                  ? no_gpu
                             : !has_sanitizer        ? text("skipped: %s", tool_fix(TOOL_SANITIZER))
                             : hardware && sanitizer ? runs
                                                     : broken);
}

static ExitStatus doctor(const Arguments *arguments) {
    if (arguments->operands.count) fail_usage("doctor takes no operand");
    Diagnosis *diagnosis = text_allocate(sizeof *diagnosis);
    printf("scanlab %s, at %s\n", kit_version, kit_data(""));
    const bool compiles = examine_compilers(diagnosis);
    const Driver driver = examine_driver();
    const char *sanitizer = tool_find(TOOL_SANITIZER);
    row("compute-sanitizer",
        sanitizer ? text("%s, at %s", version_line(sanitizer, "Version"), sanitizer) : "none");
    print_tests(diagnosis, compiles, &driver);

    putchar('\n');
    for (int i = 0; i < diagnosis->problem_count; i++)
        finding_print(&diagnosis->problems[i], stdout);
    if (diagnosis->problem_count) return STATUS_UNJUDGED;
    printf("All is well. Next: %s check\n", kit_command());
    return STATUS_PASSED;
}

const Verb doctor_verb = {
    .name = "doctor",
    .summary = "show this machine's toolchain and GPUs, and how to mend what is broken",
    .usage = "",
    .details = "It compiles a small kernel and runs it on the simulator, on each GPU and under\n"
               "compute-sanitizer. It exits 3 if something is broken; having no GPU is fine.",
    .examples = "scanlab doctor                     see which tests will run here\n"
                "CUDAHOSTCXX=g++-12 scanlab doctor  try another host compiler",
    .run = doctor,
};
