// Compiles a stage: every changed file and build at once, then the links, then the rules.
//
// A failure is the student's only if the toolchain can build a trivial kernel.
#include "driver.h"
#include "fail.h"
#include "hints.h"
#include "inputs.h"
#include "kit.h"
#include "nvcc_log.h"
#include "toolchain.h"

#include <string.h>

// One run of a compiler or of the linker.
typedef struct {
    Build build;
    const char *source, *stem;
    Command command;
    bool is_current;
    Process process;
    Outcome outcome;
} Job;

static Result fault(const Workspace *workspace, Finding finding) {
    add_hint(workspace, &finding, NULL);
    return result_of(finding);
}

static bool add_files(const Workspace *workspace, const Stage *stage, Words *units,
                      Result *result) {
    for (int i = 0; i < stage->files.count; i++) {
        const char *name = stage->files.at[i], *path = workspace_source(workspace, stage, name);
        size_t size = 0;
        const char *bytes = file_read(path, &size);
        const SourceLine where = source_line(path, 0);
        if (bytes && (text_starts(bytes, "\xff\xfe") || text_starts(bytes, "\xfe\xff"))) {
            Finding finding = finding_new(KIND_COMPILE_ERROR, &where,
                                          "this file is saved as UTF-16, which nvcc cannot read");
            finding_help(&finding, "save it again as UTF-8");
            *result = fault(workspace, finding);
            return false;
        }
        if (!bytes || size == 0) {
            Finding finding =
                finding_new(KIND_NOT_STARTED, &where, "this file is missing or empty");
            finding_help(&finding, "start from the kit's stages/%s/%s", stage->folder, name);
            *result = fault(workspace, finding);
            return false;
        }
        if (text_ends(name, ".cu")) words_add(units, path);
    }
    return true;
}

// The .cu files: the stage's own, those of the stages that it uses, and the kit's adapters.
static bool find_units(const Workspace *workspace, Words *units, Result *result) {
    const Stage *stage = workspace->stage;
    const bool is_one_file = stage->files.count == 1 && !stage->use_count && !stage->adapters.count;
    if (!is_folder(workspace->from) && !(is_one_file && is_file(workspace->from))) {
        *result = result_of(finding_new(KIND_BROKEN_SETUP, NULL,
                                        "%s is not a folder laid out like stages/%s",
                                        workspace->from, is_one_file ? ", nor a file" : ""));
        return false;
    }
    if (strpbrk(workspace->from, "\"\n")) {
        *result = result_of(
            finding_new(KIND_BROKEN_SETUP, NULL,
                        "no compiler can include a path with a quote or a line break: rename %s",
                        workspace->from));
        return false;
    }
    if (!add_files(workspace, stage, units, result)) return false;
    for (int i = 0; i < stage->use_count; i++)
        if (!add_files(workspace, stage->uses[i], units, result)) return false;
    for (int i = 0; i < stage->adapters.count; i++)
        words_add(units, kit_data(stage->adapters.at[i]));
    return true;
}

// Runs the jobs that are not current side by side, and returns the first that failed, or NULL.
static const Job *run_jobs(Job jobs[], size_t count) {
    // Enough to keep the cores busy, but one alone on one core, where memory is short too.
    const int most_running = 2 * core_count() - 1;
    int running = 0;
    Job *next = jobs;
    const Job *failed = NULL;
    for (Job *job = jobs; job < jobs + count; job++) {
        for (; next < jobs + count && running < most_running; next++) {
            if (next->is_current) continue;
            next->process = process_start(&next->command);
            running++;
        }
        if (job->is_current) continue;
        job->outcome = process_wait(job->process);
        running--;
        if (job->source)
            job->outcome.output =
                nvcc_unwrap(job->outcome.output, text("%s.cu", job->stem), job->source);
        if (job->outcome.status != 0 && !failed) failed = job;
    }
    return failed;
}

static Outcome try_toolchain(const Workspace *workspace, Build build) {
    static const char kernel[] = "__global__ void probe() {}\n";
    const char *stem = text("%s/probe-%s", workspace->out, build_name(build));
    file_write(text("%s.cuh", stem), kernel, strlen(kernel));
    const Command compile = nvcc_compile(workspace, build, text("%s.cuh", stem), stem);
    const Command link = nvcc_link(build, WORDS(text("%s.o", stem)), text("%s.so", stem));
    const Outcome compiled = command_run(&compile);
    return compiled.status == 0 ? command_run(&link) : compiled;
}

static Result explain_failure(const Workspace *workspace, const Job *failed) {
    Finding finding;
    const bool blames_code = nvcc_log_finding(failed->outcome.output, &finding) &&
                             !tells_of_full_disk(failed->outcome.output);
    const bool is_in_own_file = blames_code && text_starts(finding.where.file, workspace->from);
    const Outcome probe = is_in_own_file ? (Outcome){0} : try_toolchain(workspace, failed->build);
    if (probe.status != 0) {
        finding = finding_new(KIND_BROKEN_SETUP, NULL, "nvcc cannot build even an empty kernel");
        finding_help(&finding, "this is not your code's fault: run `%s doctor`", kit_command());
    } else if (!blames_code) {
        finding = finding_new(KIND_BROKEN_SETUP, NULL, "nvcc failed without blaming a line");
        finding_help(&finding, "it may have run out of memory or disk space; its text is above");
    } else if (finding.kind == KIND_COMPILE_ERROR && !finding.help[0]) {
        finding_help(&finding, "mend this error first: later ones often follow from it");
    }
    Result result = fault(workspace, finding);
    result.output = probe.status != 0 ? probe.output : failed->outcome.output;
    return result;
}

// Compiling Thrust takes ten seconds, and listing its headers takes one.
static bool check_headers_early(const Workspace *workspace, const Job *job, Finding *finding) {
    if (job->is_current || !mentions_forbidden_library(job->source)) return true;
    const Command list = nvcc_list_headers(workspace, job->source, job->stem);
    return command_run(&list).status != 0 || check_headers(job->source, job->stem, finding);
}

// Returns a pass, with the first build's warnings, once every object is current.
static Result compile_objects(const Workspace *workspace, Job jobs[], size_t count) {
    const struct timespec started = file_time_now();
    Finding finding;
    for (Job *job = jobs; job < jobs + count; job++) {
        if (!job->is_current) object_forget(job->stem);
        if (!check_headers_early(workspace, job, &finding)) return fault(workspace, finding);
    }
    const Job *failed = run_jobs(jobs, count);

    const char *warnings = "";
    for (const Job *job = jobs; job < jobs + count; job++) {
        const char *log = text("%s.log", job->stem);
        if (!job->is_current && job->outcome.status == 0) {
            file_write(log, job->outcome.output, strlen(job->outcome.output));
            object_remember(workspace, &job->command, job->stem, started);
        }
        if (failed) continue;
        if (!check_headers(job->source, job->stem, &finding)) return fault(workspace, finding);
        const char *said = job->build == jobs->build ? file_read(log, NULL) : NULL;
        if (said) warnings = text("%s%s", warnings, said);
    }
    if (failed) return explain_failure(workspace, failed);
    return (Result){.verdict = VERDICT_PASSED, .output = warnings};
}

static Job compile_job(const Workspace *workspace, Build build, const char *source, size_t unit) {
    const char *stem = text("%s/%s-%zu", workspace->out, build_name(build), unit);
    Job job = {build, source, stem, .command = nvcc_compile(workspace, build, source, stem)};
    job.is_current = object_is_current(workspace, &job.command, stem);
    return job;
}

// An earlier stage's main file need not be compiled again if that stage's own object is current.
// A GPU build keeps all its units, since a sanitizer's report is read against their lists of files.
static Job cheapest_job(const Workspace *workspace, Build build, const char *source, size_t unit) {
    const Job own = compile_job(workspace, build, source, unit);
    for (int i = 0; !own.is_current && build != BUILD_GPU && i < workspace->stage->use_count; i++) {
        Workspace earlier = *workspace;
        earlier.stage = workspace->stage->uses[i];
        earlier.out = text("%s/stage%d", path_folder(workspace->out), earlier.stage->number);
        const char *main_file =
            workspace_source(&earlier, earlier.stage, earlier.stage->files.at[0]);
        if (!text_equal(source, main_file) || !is_folder(earlier.out)) continue;
        const Job done = compile_job(&earlier, build, source, 0);
        const char *list = file_read(text("%s.d", done.stem), NULL);
        if (!done.is_current || !list) continue;
        // This stage's verdict holds only while those files stay as they are.
        object_forget(own.stem);
        file_write(text("%s.d", own.stem), list, strlen(list));
        return done;
    }
    return own;
}

Result compile_stage(const Workspace *workspace, const Build builds[], size_t build_count) {
    Words units = {0};
    Result result;
    if (!find_units(workspace, &units, &result)) return result;

    Job *compiles = text_allocate(build_count * units.count * sizeof(Job));
    Job *links = text_allocate(build_count * sizeof(Job));
    for (size_t b = 0; b < build_count; b++) {
        Words objects = {0};
        for (size_t u = 0; u < units.count; u++) {
            Job *job = &compiles[b * units.count + u];
            *job = cheapest_job(workspace, builds[b], units.items[u], u);
            words_add(&objects, text("%s.o", job->stem));
        }
        links[b] = (Job){builds[b], .command = nvcc_link(builds[b], objects,
                                                         workspace_library(workspace, builds[b]))};
    }

    result = compile_objects(workspace, compiles, build_count * units.count);
    if (result.verdict != VERDICT_PASSED) return result;
    const Job *failed = run_jobs(links, build_count);
    if (failed) return explain_failure(workspace, failed);
    Finding finding;
    for (size_t b = 0; b < build_count; b++)
        if (!check_symbols(workspace, builds[b], &finding)) return result_of(finding);
    result.source = workspace_source(workspace, workspace->stage, workspace->stage->files.at[0]);
    return result;
}
