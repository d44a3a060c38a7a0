// Finds the first error in a failed build's text, and knows what replaced CUDA's removed calls.
#include "nvcc_log.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

// Old books and forum posts are full of these. Each pattern is matched against the error's text.
static const struct {
    const char *pattern, *help;
} removed[] = {
    {"cudaThreadSynchronize", "CUDA 13 removed cudaThreadSynchronize: call cudaDeviceSynchronize"},
    {"cudaThreadExit", "CUDA 13 removed cudaThreadExit: call cudaDeviceReset, or nothing"},
    {"cudaThread[GS]et(Limit|CacheConfig)",
     "CUDA 13 removed the cudaThread calls: write cudaDevice in place of cudaThread"},
    {"\"__shfl(_up|_down|_xor)?\"|'shfl' without",
     "shuffles without a mask are gone: add _sync to the name and the mask of calling lanes as the "
     "first argument, as in __shfl_up_sync(0xffffffff, value, 1)"},
    {"\"__(any|all|ballot)\"|'vote' without",
     "votes without a mask are gone: add _sync to the name and the mask of calling lanes as the "
     "first argument, as in __ballot_sync(0xffffffff, flag)"},
    {"cutil|CUDA_SAFE_CALL|CUT_[A-Z]|\"cut[A-Z]",
     "cutil left the toolkit with CUDA 5: compare each call's result with cudaSuccess yourself, as "
     "stages/cuda_check.h does, and delete the other cutil calls"},
    {"helper_(cuda|functions)\\.h|checkCudaErrors|getLastCudaError",
     "this belongs to NVIDIA's samples, not to the toolkit: compare each call's result with "
     "cudaSuccess yourself, as stages/cuda_check.h does"},
    {"cudpp|CUDPP", "CUDPP is no longer maintained: cub::DeviceScan does its scans, and stage 6 "
                    "builds a library with plans like it"},
    {"\"texture\"|texture is not a template|cuda(Bind|Unbind)Texture",
     "CUDA 12 removed texture references: read through a const __restrict__ pointer, or use a "
     "texture object"},
    {"cudaDeviceProp.* has no member \"(clockRate|memoryClockRate|computeMode|deviceOverlap)",
     "CUDA 13 removed this field: ask cudaDeviceGetAttribute"},
};

// The ways in which the tools name an error. The numbers are those of the pattern's groups.
static const struct {
    const char *pattern;
    int file, line, message;
} formats[] = {
    {"^(.+)\\(([0-9]+)\\): (catastrophic )?[Ee]rror[^:]*: (.*)$", 1, 2, 4},  // nvcc's front end
    {"^([^:]+):([0-9]+)(:[0-9]+)?: (fatal )?error: (.*)$", 1, 2, 5},         // the host compiler
    {"^(.*: )?([^:]+):([0-9]+)(:[^ ]*)?: ((undefined reference|multiple definition).*)$", 2, 3, 5},
    {"((undefined reference|multiple definition).*)$", 0, 0, 1},
    {"^ptxas .*line [0-9]+; (error|fatal) *: (.*)$", 0, 0, 2},
    {"^ptxas (error|fatal) *: ((Entry function|Unresolved|File uses).*)$", 0, 0, 2},
};

enum { MAX_GROUPS = 7 };

static bool matches(const char *pattern, const char *text, regmatch_t groups[MAX_GROUPS]) {
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED) != 0) abort();
    const bool found = regexec(&regex, text, MAX_GROUPS, groups, 0) == 0;
    regfree(&regex);
    return found;
}

static bool read_error(char *line, Finding *finding) {
    regmatch_t groups[MAX_GROUPS];
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (!matches(formats[i].pattern, line, groups)) continue;
        SourceLine where = {0};
        if (formats[i].file) {
            line[groups[formats[i].file].rm_eo] = '\0';
            where = source_line(line + groups[formats[i].file].rm_so,
                                (int)strtol(line + groups[formats[i].line].rm_so, NULL, 10));
        }
        *finding =
            finding_new(KIND_COMPILE_ERROR, &where, "%s", line + groups[formats[i].message].rm_so);
        return true;
    }
    return false;
}

static void explain(Finding *finding) {
    regmatch_t groups[MAX_GROUPS];
    for (size_t i = 0; i < sizeof removed / sizeof *removed; i++) {
        if (!matches(removed[i].pattern, finding->message, groups)) continue;
        finding_help(finding, "%s", removed[i].help);
        return;
    }
    // The runtime's functions have C names. A student's own cudaCheck() shows its parameters.
    if (matches("undefined reference to .(((__)?cuda|cu[A-Z]|cu(blas|fft|rand|sparse|solver|dnn)|"
                "nvrtc|nvml|nccl)[A-Za-z0-9_]*)'",
                finding->message, groups))
        *finding = finding_new(KIND_NOT_SIMULATED, &finding->where, "the simulator has no %.*s",
                               (int)(groups[1].rm_eo - groups[1].rm_so),
                               finding->message + groups[1].rm_so);
}

bool nvcc_log_finding(const char *log, Finding *finding) {
    while (*log) {
        char line[2048];
        const size_t length = strcspn(log, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, log);
        log += length + (log[length] == '\n');
        // Indented lines quote the source, which may say anything.
        if (line[0] == ' ' || !read_error(line, finding)) continue;
        explain(finding);
        return true;
    }
    return false;
}
