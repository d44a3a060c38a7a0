// Whether this machine's toolchain and GPUs work, and how to mend them.
//
// `doctor` shows all of it. Other verbs use it so that a broken set-up is never a user's failure.
#ifndef SCANLAB_HEALTH_H
#define SCANLAB_HEALTH_H

#include "text.h"
#include "toolchain.h"

// ---- The compilers ----

// A version as CUDA writes it: 13000 is 13.0, 12080 is 12.8. 0 is unknown.
typedef int CudaVersion;
const char *cuda_version_name(CudaVersion version);
CudaVersion toolkit_version(void);

// Each returns true, and fills `problem`, if there is one.
bool missing_tool_problem(Tool tool, Finding *problem);
bool toolkit_problem(Finding *problem);   // nvcc does not run, or is not the simulator's kind
bool compiler_problem(Finding *problem);  // nvcc cannot compile a program that is known to be right
bool disk_problem(const char *log, Finding *problem);  // given a failed step's text

// These end the command with status 3 on such a problem. The second is for after a failed compile.
void require_matching_toolkit(void);
void require_compiler_not_at_fault(const char *log);

// With paths under the current folder shortened.
void show_compiler_text(const char *log, FILE *out);

// ---- The driver and its GPUs ----

enum { MAX_GPUS = 16 };

typedef struct {
    char name[256];
    int capability;  // 90 is 9.0
    size_t bytes;
} Gpu;

typedef struct {
    CudaVersion version;  // 0 without a driver
    int error;            // the CUresult with which the driver refused to start, or 0
    const char *error_text;
    Gpu gpus[MAX_GPUS];
    int gpu_count;
} Driver;

Driver driver_query(void);
bool driver_problem(const Driver *driver, Finding *problem);

// The newest capability that nvcc compiles for and this one runs; if there is none, its oldest.
int nearest_capability(int capability);

// Builds a kernel for one GPU and runs it there. If that works, `probe` is the executable.
bool gpu_problem(const Driver *driver, int index, const char **probe, Finding *problem);
bool sanitizer_problem(int index, const char *probe, Finding *problem);

// ---- For the files in this folder ----

// Fills `problem` with a `broken-setup` finding, and returns true.
bool setup_problem(Finding *problem, const char *message, const char *help);

// Writes a small CUDA program that is known to be right into kit_scratch(), and returns its name.
// It exits 0 if its kernel gives the right answer on the GPU that its argument numbers.
const char *write_probe(void);

#endif
