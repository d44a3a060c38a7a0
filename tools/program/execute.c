// Runs a built program, and turns its findings and the way it ended into a verdict.
#include "program.h"

#include "fail.h"
#include "files.h"
#include "toolchain.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// An error is a verdict, even if the run could not be judged past it.
static void count(ProgramResult *result, const Finding *finding) {
    json_array_append_new(result->findings, finding_to_json(finding));
    if (finding->severity == SEVERITY_ERROR) result->status = STATUS_FAULT;
    if (finding->severity == SEVERITY_UNJUDGED && result->status == STATUS_PASSED)
        result->status = STATUS_UNJUDGED;
}

static void report(ProgramResult *result, const Finding *finding) {
    finding_print(finding, stderr);
    count(result, finding);
}

static void count_all(ProgramResult *result, const char *json_lines) {
    const Words lines = words_split(json_lines, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        json_t *json = json_loads(lines.items[i], 0, NULL);
        Finding finding;
        if (finding_from_json(json, &finding)) {
            count(result, &finding);
        } else {
            finding = finding_new(KIND_BROKEN_SETUP, NULL, "a finding could not be read back");
            report(result, &finding);
        }
        json_decref(json);
    }
}

// For a program that failed although the simulator found nothing.
static Finding explain_ending(const Outcome *outcome) {
    if (!outcome->signal)
        return finding_new(KIND_EXIT_STATUS, NULL,
                           "the program exited with status %d; the simulator found no error",
                           outcome->status);
    const int number = outcome->signal;
    const bool from_outside = number == SIGKILL || number == SIGTERM || number == SIGINT ||
                              number == SIGHUP || number == SIGPIPE;
    Finding finding =
        finding_new(from_outside ? KIND_BROKEN_SETUP : KIND_CRASH, NULL,
                    "the program was ended by signal %d (%s)", number, strsignal(number));
    if (number == SIGKILL) finding_help(&finding, "the machine may have run out of memory");
    return finding;
}

ProgramResult program_run(const char *program, Words arguments, Words environment) {
    tool_path(TOOL_ADDR2LINE);  // the simulator finds host lines with it

    // The program inherits this file. It lies in memory, so a full disk cannot lose a finding.
    const int findings = memfd_create("findings", 0);
    if (findings < 0) fail_system("make", "a file for findings");
    const char *findings_path = text("/proc/self/fd/%d", findings);

    Command command = {.argv = WORDS(program),
                       .environment = WORDS(text("SCANLAB_FINDINGS=%s", findings_path)),
                       .streams = STREAMS_TERMINAL};
    words_extend(&command.argv, arguments);
    words_extend(&command.environment, environment);
    ProgramResult result = {.findings = json_array(), .outcome = command_run(&command)};

    const char *json_lines = file_read(findings_path, NULL);
    if (!json_lines) fail_system("read", findings_path);
    close(findings);
    count_all(&result, json_lines);
    if (result.status == STATUS_PASSED && result.outcome.status != 0) {
        const Finding ending = explain_ending(&result.outcome);
        report(&result, &ending);
    }
    return result;
}

ProgramResult program_not_built(const Finding *failure) {
    ProgramResult result = {.findings = json_array(), .outcome = {.status = -1, .output = ""}};
    report(&result, failure);
    return result;
}
