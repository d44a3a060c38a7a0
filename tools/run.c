// scanlab run: any CUDA program, checked, without a GPU.
#include "fail.h"
#include "files.h"
#include "program/program.h"
#include "verdict.h"

#include <unistd.h>

static const char *report_path;

static void write_report(const ProgramResult *result) {
    const Outcome *outcome = &result->outcome;
    file_write_json(report_path,
                    json_pack("{s:i, s:s, s:o?, s:o?, s:O}", "format", 1, "verdict",
                              verdict_name(verdict_of(result->status)), "exit_status",
                              outcome->status < 0 ? NULL : json_integer(outcome->status), "signal",
                              outcome->signal ? json_integer(outcome->signal) : NULL, "findings",
                              result->findings));
}

static void report_problem(const Finding *problem) {
    const ProgramResult result = {
        STATUS_UNJUDGED, json_pack("[o]", finding_to_json(problem)), {.status = -1}};
    write_report(&result);
    json_decref(result.findings);
}

static ExitStatus run(const Arguments *arguments) {
    report_path = option_value(arguments, "json");
    if (report_path) require_output_path("--json", report_path);
    Recipe recipe = recipe_from(arguments);
    recipe.optimised = option_given(arguments, "optimised");
    if (report_path) on_failure = report_problem;

    Finding failure;
    const char *program = program_build(&recipe, &failure);
    const ProgramResult result =
        program ? program_run(program, arguments->rest, (Words){0}) : program_not_built(&failure);
    if (!json_array_size(result.findings) && isatty(STDERR_FILENO))
        fputs("scanlab: no findings\n", stderr);
    on_failure = NULL;
    if (report_path) write_report(&result);
    json_decref(result.findings);
    return result.status;
}

const Verb run_verb = {
    .name = "run",
    .summary = "run any CUDA program on the checking simulator, without a GPU",
    .usage = "FILE.cu... [-D NAME[=VALUE]] [-I FOLDER] [--json FILE] [-- ARGUMENT...]",
    .details = "The program's own output passes through, and findings go to standard error.\n"
               "A program that exits with another status than 0, or crashes, is at fault too.",
    .examples = "scanlab run saxpy.cu               check a program of your own\n"
                "scanlab run main.cu kernels.cu     one of several files\n"
                "scanlab run sum.cu -DN=512 -- 7    with a macro, and an argument for main",
    .options = {RECIPE_OPTIONS,
                {"optimised", NULL, "run optimised code, to check each vector access's alignment"},
                {"json", "FILE", "also write the verdict and findings as JSON"}},
    .takes_rest = true,
    .run = run,
};
