// Whether the driver, each GPU and compute-sanitizer work with this toolkit.
//
// The driver is loaded at run time, so that the command starts on a machine without one.
#include "health.h"

#include "files.h"
#include "kit.h"
#include "toolchain.h"

#include <cuda.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// Calls a driver function by the name that cuda.h gives it, which may end in _v2.
#define QUOTED(name) #name
#define DRIVER(library, function) ((__typeof__(function) *)dlsym(library, QUOTED(function)))

Driver driver_query(void) {
    Driver driver = {0};
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library) return driver;
    const CUresult started = DRIVER(library, cuInit)(0);
    if (started == CUDA_ERROR_STUB_LIBRARY) return driver;
    DRIVER(library, cuDriverGetVersion)(&driver.version);
    if (started != CUDA_SUCCESS) {
        if (started != CUDA_ERROR_NO_DEVICE) driver.error = (int)started;
        DRIVER(library, cuGetErrorString)(started, &driver.error_text);
        return driver;
    }
    DRIVER(library, cuDeviceGetCount)(&driver.gpu_count);
    if (driver.gpu_count > MAX_GPUS) driver.gpu_count = MAX_GPUS;
    for (int i = 0; i < driver.gpu_count; i++) {
        Gpu *gpu = &driver.gpus[i];
        CUdevice device = 0;
        int major = 0, minor = 0;
        DRIVER(library, cuDeviceGet)(&device, i);
        DRIVER(library, cuDeviceGetName)(gpu->name, sizeof gpu->name, device);
        DRIVER(library, cuDeviceTotalMem)(&gpu->bytes, device);
        __typeof__(cuDeviceGetAttribute) *attribute = DRIVER(library, cuDeviceGetAttribute);
        attribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
        attribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
        gpu->capability = 10 * major + minor;
    }
    return driver;
}

static const char without_gpu[] = "To work without the GPU: export CUDA_VISIBLE_DEVICES=";

bool driver_problem(const Driver *driver, Finding *problem) {
    if (driver->error)
        return setup_problem(
            problem,
            text("the NVIDIA driver does not start: %s",
                 driver->error_text ? driver->error_text : "unknown error"),
            driver->error == CUDA_ERROR_SYSTEM_DRIVER_MISMATCH
                ? "the driver was updated while in use: restart the machine"
                : "restart the machine; if `nvidia-smi` fails too, install the driver again");
    // Within a major version, an older driver runs what a newer toolkit compiled for its GPU.
    const CudaVersion toolkit = toolkit_version();
    return driver->gpu_count && driver->version / 1000 < toolkit / 1000 &&
           setup_problem(problem,
                         text("the driver supports CUDA %s, which is older than the toolkit's %s",
                              cuda_version_name(driver->version), cuda_version_name(toolkit)),
                         text("update the driver to version %s or later%s. %s",
                              toolkit >= 13000 ? "580" : "525",
                              driver->version >= 12000 ? ", or name a CUDA 12 nvcc in CUDACXX" : "",
                              without_gpu));
}

int nearest_capability(int capability) {
    const Command nvcc = nvcc_command(WORDS("--list-gpu-arch"));
    const Words names = words_split(command_run(&nvcc).output, "\n");
    int oldest = 0, nearest = 0;
    for (size_t i = 0; i < names.count; i++) {
        if (!text_starts(names.items[i], "compute_")) continue;
        const int listed = (int)strtol(names.items[i] + strlen("compute_"), NULL, 10);
        if (!oldest || listed < oldest) oldest = listed;
        if (listed <= capability && listed > nearest) nearest = listed;
    }
    return nearest ? nearest : oldest;
}

static bool failed_with(const Outcome *outcome, Finding *problem, const char *message,
                        const char *help) {
    setup_problem(problem, message, help);
    const char *said = words_join(words_split(outcome->output, "\n"), "\n");
    if (outcome->timed_out || said[0])
        finding_note(problem, NULL, "%s", outcome->timed_out ? "it never ended" : said);
    return true;
}

bool gpu_problem(const Driver *driver, int index, const char **probe, Finding *problem) {
    const int capability = driver->gpus[index].capability;
    const int nearest = nearest_capability(capability);
    if (nearest > capability)
        return setup_problem(
            problem,
            text("GPU %d has compute capability %d.%d, and CUDA %s needs at least %d.%d", index,
                 capability / 10, capability % 10, cuda_version_name(toolkit_version()),
                 nearest / 10, nearest % 10),
            text("%s. %s",
                 capability >= 50 ? "CUDA 12 supports it: name a CUDA 12 nvcc in CUDACXX"
                                  : "neither CUDA 12 nor 13 supports it",
                 without_gpu));

    const char *name = text("probe_%d", nearest);
    *probe = path_join(kit_scratch(), name);
    if (!is_file(*probe)) {
        const Command nvcc =
            nvcc_command(WORDS(text("-arch=sm_%d", nearest), write_probe(), "-o", name));
        const Outcome built = command_run(&nvcc);
        if (built.status != 0)
            return failed_with(&built, problem,
                               text("nvcc cannot build a program for GPU %d", index),
                               "install the CUDA Toolkit again, with its runtime library");
    }
    const Outcome ran =
        command_run(&(Command){.argv = WORDS(*probe, text("%d", index)), .time_limit = 120});
    return ran.status != 0 &&
           failed_with(&ran, problem, text("GPU %d cannot run a kernel", index),
                       text("see whether `nvidia-smi` shows it busy or full. %s", without_gpu));
}

bool sanitizer_problem(int index, const char *probe, Finding *problem) {
    const Outcome ran = command_run(&(Command){
        .argv = WORDS(tool_path(TOOL_SANITIZER), "--error-exitcode", "1", probe, text("%d", index)),
        .time_limit = 120});
    if (ran.status == 0 && strstr(ran.output, "ERROR SUMMARY: 0 errors")) return false;
    if (strcasestr(ran.output, "not supported") || strcasestr(ran.output, "WDDM"))
        return failed_with(&ran, problem, text("compute-sanitizer refuses GPU %d", index),
                           text("some virtual machines forbid it, so use another host; under "
                                "WSL2, run the toolkit's EnableDebuggerInterface.bat as "
                                "administrator. %s",
                                without_gpu));
    return failed_with(&ran, problem,
                       text("compute-sanitizer fails on GPU %d, on a program that is right", index),
                       "use the compute-sanitizer of the same toolkit as nvcc: name it in "
                       "SCANLAB_SANITIZER");
}
