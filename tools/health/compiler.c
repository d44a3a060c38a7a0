// Whether nvcc and its host compiler work.
#include "health.h"

#include "cache.h"
#include "config.h"
#include "fail.h"
#include "files.h"
#include "kit.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

bool setup_problem(Finding *problem, const char *message, const char *help) {
    *problem = finding_new(KIND_BROKEN_SETUP, NULL, "%s", message);
    finding_help(problem, "%s", help);
    return true;
}

const char *write_probe(void) {
    static const char code[] =
        "#include <stdio.h>\n"
        "#include <stdlib.h>\n"
        "__global__ void answer(int *out) { *out = 42; }\n"
        "int main(int argc, char **argv) {\n"
        "    int *device = NULL, host = 0;\n"
        "    cudaError_t error = cudaSetDevice(argc > 1 ? atoi(argv[1]) : 0);\n"
        "    if (!error) error = cudaMalloc(&device, sizeof host);\n"
        "    if (!error) answer<<<1, 1>>>(device), error = cudaGetLastError();\n"
        "    if (!error) error = cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);\n"
        "    if (!error) error = cudaFree(device);\n"
        "    if (error) puts(cudaGetErrorString(error));\n"
        "    return error || host != 42;\n"
        "}\n";
    file_write(path_join(kit_scratch(), "probe.cu"), code, strlen(code));
    return "probe.cu";
}

const char *cuda_version_name(CudaVersion version) {
    return text("%d.%d", version / 1000, version % 1000 / 10);
}

CudaVersion toolkit_version(void) {
    Digest key = {0};
    digest_text(&key, "version");
    digest_identity(&key, tool_path(TOOL_NVCC));
    json_t *record = cache_load(key);
    CudaVersion version = (CudaVersion)json_integer_value(json_object_get(record, "version"));
    json_decref(record);
    if (version) return version;

    const Command nvcc = {.argv = WORDS(tool_path(TOOL_NVCC), "--version"), .time_limit = 60};
    const char *release = strstr(command_run(&nvcc).output, "release ");
    if (!release) return 0;
    char *dot = NULL;
    version = 1000 * (int)strtol(release + strlen("release "), &dot, 10);
    if (*dot == '.') version += 10 * (int)strtol(dot + 1, NULL, 10);
    cache_store(key, json_pack("{s:i}", "version", version));
    return version;
}

bool toolkit_problem(Finding *problem) {
    const CudaVersion version = toolkit_version();
    if (!version)
        return setup_problem(problem, text("%s does not run", tool_path(TOOL_NVCC)),
                             tool_fix(TOOL_NVCC));
    // The runtime's structures change between major versions.
    return version / 1000 != CONFIG_CUDA_MAJOR &&
           setup_problem(problem,
                         text("%s is CUDA %s, and this scanlab was built with CUDA %d",
                              tool_path(TOOL_NVCC), cuda_version_name(version), CONFIG_CUDA_MAJOR),
                         text("name a CUDA %d nvcc in CUDACXX, or build the kit again with "
                              "CUDA 12 or 13",
                              CONFIG_CUDA_MAJOR));
}

// Not every step of nvcc says why it failed, so a disk without room for one compile counts too.
bool disk_problem(const char *log, Finding *problem) {
    enum { ROOM_FOR_A_COMPILE = 16 << 20 };
    const char *folder = path_folder(kit_state("cache"));
    struct statvfs disk;
    const bool has_no_room = statvfs(folder, &disk) == 0 && disk.f_blocks &&
                             disk.f_bavail * disk.f_frsize < ROOM_FOR_A_COMPILE;
    return (has_no_room || tells_of_full_disk(log)) &&
           setup_problem(problem, "the disk is full",
                         text("free some space for %s, and run the command again", folder));
}

// nvcc's header says, for instance: "unsupported GNU version! gcc versions later than 13 are..."
static bool host_compiler_problem(const char *log, Finding *problem) {
    if (!strstr(log, "unsupported GNU version") && !strstr(log, "unsupported clang version"))
        return false;
    const char *limit = strstr(log, "later than ");
    const char *older =
        limit ? text("g++-%ld", strtol(limit + strlen("later than "), NULL, 10)) : "g++";
    return setup_problem(
        problem,
        text("CUDA %s does not support the host compiler %s", cuda_version_name(toolkit_version()),
             tool_path(TOOL_HOST_CXX)),
        text("install %s or an older one, and choose it: export CUDAHOSTCXX=%s", older, older));
}

static Digest soundness_key(void) {
    Digest key = {0};
    digest_text(&key, "compiles");
    digest_toolchain(&key);
    return key;
}

bool missing_tool_problem(Tool tool, Finding *problem) {
    return !tool_find(tool) &&
           setup_problem(problem, text("%s is missing", tool_name(tool)), tool_fix(tool));
}

bool compiler_problem(Finding *problem) {
    Command nvcc = nvcc_command(nvcc_ptx_flags());
    words_add(&nvcc.argv, "-G", "-c", write_probe());
    const Outcome outcome = command_run(&nvcc);
    if (outcome.status == 0) {
        cache_store(soundness_key(), json_object());
        return false;
    }
    if (disk_problem(outcome.output, problem) || host_compiler_problem(outcome.output, problem) ||
        missing_tool_problem(TOOL_NVCC, problem) || missing_tool_problem(TOOL_HOST_CXX, problem))
        return true;
    setup_problem(problem, "nvcc cannot compile a program that is known to be right",
                  "install the CUDA Toolkit again, or choose another nvcc with CUDACXX or another "
                  "host compiler with CUDAHOSTCXX");
    Words lines = words_split(outcome.output, "\n");
    if (lines.count > 6) lines.count = 6;
    if (lines.count) finding_note(problem, NULL, "%s", words_join(lines, "\n"));
    return true;
}

void require_matching_toolkit(void) {
    Finding problem;
    if (toolkit_problem(&problem)) fail_with(&problem);
}

// The toolchain is tried once, so that later mistakes in the code are reported without delay.
void require_compiler_not_at_fault(const char *log) {
    Finding problem;
    if (disk_problem(log, &problem) ||
        (!cache_find(soundness_key(), ".json") && compiler_problem(&problem)))
        fail_with(&problem);
}

enum { MOST_TIDIED_BYTES = 1 << 16 };

// nvcc reads a file twice, for the host and for the device, and warns each time.
static const char *without_repeats(const char *log) {
    const char *kept = "";
    for (const char *end; (end = strstr(log, "\n\n")); log = end + 2) {
        const char *paragraph = text("%.*s", (int)(end + 2 - log), log);
        if (!strstr(kept, paragraph) && !text_starts(paragraph, "Remark: The warnings can be"))
            kept = text("%s%s", kept, paragraph);
    }
    return text("%s%s", kept, log);
}

void show_compiler_text(const char *log, FILE *out) {
    if (strlen(log) < MOST_TIDIED_BYTES) log = without_repeats(log);
    const char *here = path_absolute("");
    fputs(text_equal(here, "/") ? log : text_replace(log, here, ""), out);
    if (log[0] && !text_ends(log, "\n")) fputc('\n', out);
}
