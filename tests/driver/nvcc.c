// The nvcc commands that turn a stage into a shared library, which a prebuilt suite then loads.
#include "driver.h"
#include "kit.h"
#include "toolchain.h"

#include <string.h>

// We read the compilers' messages, so they have to be in English.
static Command nvcc(Words flags) {
    Command command = {.argv = nvcc_command(), .environment = WORDS("LC_ALL=C")};
    words_extend(&command.argv, flags);
    return command;
}

// The student's own folders come first. The kit's stages/ supplies the contracts' headers.
static void add_source(Words *argv, const Workspace *workspace, const char *source) {
    const Stage *stage = workspace->stage;
    if (is_folder(workspace->from)) {
        words_add(argv, "-I", path_join(workspace->from, stage->folder));
        for (int i = 0; i < stage->use_count; i++)
            words_add(argv, "-I", path_join(workspace->from, stage->uses[i]->folder));
    }
    words_add(argv, "-I", kit_data("stages"), "-std=c++17", "-x", "cu", source);
}

Command nvcc_compile(const Workspace *workspace, Build build, const char *source,
                     const char *stem) {
    // `native` means the GPUs that are present, or nvcc's portable default if there are none.
    Command command =
        nvcc(build == BUILD_GPU ? WORDS("-arch=native", "-Xcompiler=-g1") : nvcc_ptx_flags());
    words_add(&command.argv, build == BUILD_CHECKED ? "-G" : "-lineinfo", "-Xcompiler=-fPIC");
    // A function that falls off its end returns whatever a register holds, perhaps cudaSuccess.
    words_add(&command.argv, "-Xcompiler=-Werror=return-type");
    words_add(&command.argv, "-c", "-o", text("%s.o", stem));
    words_add(&command.argv, "-MD", "-MT", "object", "-MF", text("%s.d", stem));
    add_source(&command.argv, workspace, source);
    return command;
}

Command nvcc_list_headers(const Workspace *workspace, const char *source, const char *stem) {
    Command command = nvcc(WORDS("-M", "-MT", "object", "-o", text("%s.d", stem)));
    add_source(&command.argv, workspace, source);
    return command;
}

// -Bsymbolic keeps a student's function called, say, `index` from giving way to the C library's.
Command nvcc_link(Build build, Words objects, const char *library) {
    const char *runtime = build == BUILD_GPU
                              ? CUDA_RUNTIME_LIBRARY
                              : path_join(kit_build_folder(), "lib/libscanlab_sim.so");
    Command command = {
        .argv = WORDS(tool_path(TOOL_HOST_CXX), "-shared", "-Wl,-Bsymbolic,-z,defs", "-o", library),
        .environment = WORDS("LC_ALL=C")};
    words_extend(&command.argv, objects);
    words_add(&command.argv, runtime);
    return command;
}

// The list is a make rule: "object : FILE \", then "    FILE \" on each further line.
Words files_read_by(const char *stem) {
    const char *rule = file_read(text("%s.d", stem), NULL);
    const Words lines = words_split(rule && strchr(rule, ':') ? strchr(rule, ':') + 1 : "", "\n");
    Words files = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *from = lines.items[i] + strspn(lines.items[i], " \t");
        char *file = text("%s", from), *to = file;
        for (; *from && !text_equal(from, " \\"); from++)
            if (!text_starts(from, "\\ ")) *to++ = *from;
        *to = '\0';
        if (*file) words_add(&files, file);
    }
    return files;
}
