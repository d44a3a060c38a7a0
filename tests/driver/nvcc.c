// The commands that turn a stage into a shared library, which a prebuilt suite then loads.
#include "driver.h"
#include "inputs.h"
#include "kit.h"
#include "toolchain.h"

Words include_folders(const Workspace *workspace) {
    const Stage *stage = workspace->stage;
    Words folders = WORDS(path_folder(workspace_source(workspace, stage, stage->files.at[0])));
    for (int i = 0; i < stage->use_count; i++)
        words_add(&folders, path_join(workspace->from, stage->uses[i]->folder));
    words_add(&folders, kit_data("stages"));
    return folders;
}

static Command nvcc(const Workspace *workspace, const char *source, const char *stem, Words flags) {
    const Words folders = include_folders(workspace);
    Words includes = {0};
    for (size_t i = 0; i < folders.count; i++) words_add(&includes, text("-I%s", folders.items[i]));
    words_add(&flags, "-std=c++17");
    words_extend(&flags, nvcc_wrap(text("%s.cu", stem), WORDS(source), includes));
    Command command = nvcc_command(flags);
    command.folder = workspace->out;
    return command;
}

Command nvcc_compile(const Workspace *workspace, Build build, const char *source,
                     const char *stem) {
    // `native` means the GPUs that are present, or nvcc's portable default if there are none.
    Words flags = build == BUILD_GPU ? WORDS("-arch=native", "-Xcompiler=-g1") : nvcc_ptx_flags();
    words_add(&flags, build == BUILD_CHECKED ? "-G" : "-lineinfo", "-Xcompiler=-fPIC");
    // A function that falls off its end returns whatever a register holds, perhaps cudaSuccess.
    words_add(&flags, "-Xcompiler=-Werror=return-type");
    words_add(&flags, "-c", "-o", text("%s.o", path_name(stem)));
    words_add(&flags, "-MD", "-MF", text("%s.d", path_name(stem)));
    return nvcc(workspace, source, stem, flags);
}

Command nvcc_list_headers(const Workspace *workspace, const char *source, const char *stem) {
    return nvcc(workspace, source, stem, WORDS("-M", "-o", text("%s.d", path_name(stem))));
}

// -Bsymbolic keeps a student's function called, say, `index` from giving way to the C library's.
Command nvcc_link(Build build, Words objects, const char *library) {
    Command command = {
        .argv = WORDS(tool_path(TOOL_HOST_CXX), "-shared", "-Wl,-Bsymbolic,-z,defs", "-o", library),
        .environment = WORDS("LC_ALL=C", text("TMPDIR=%s", path_folder(library)))};
    words_extend(&command.argv, objects);
    words_add(&command.argv, build == BUILD_GPU ? CUDA_RUNTIME_LIBRARY : SIM_LIBRARY);
    return command;
}

Words files_read_by(const char *stem) { return inputs_listed_in(text("%s.d", stem)); }
