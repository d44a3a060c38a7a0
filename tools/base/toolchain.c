// Finding the other programs that scanlab runs.
#include "toolchain.h"

#include "config.h"
#include "fail.h"
#include "files.h"
#include "kit.h"
#include "process.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *variable, *built_with, *fix;
} tools[] = {
    [TOOL_NVCC] = {"nvcc", "CUDACXX", CONFIG_NVCC,
                   "install the CUDA Toolkit and put nvcc on PATH, or name it in CUDACXX"},
    [TOOL_HOST_CXX] = {"g++", "CUDAHOSTCXX", CONFIG_HOST_CXX,
                       "install g++, or name a C++ compiler in CUDAHOSTCXX"},
    [TOOL_SANITIZER] = {"compute-sanitizer", "SCANLAB_SANITIZER",
                        CONFIG_CUDA_BIN "/compute-sanitizer",
                        "install the toolkit's cuda-sanitizer package (conda-forge's "
                        "cuda-sanitizer-api), and put it on PATH"},
    [TOOL_ADDR2LINE] = {"addr2line", NULL, "addr2line", "install binutils"},
    [TOOL_CMAKE] = {"cmake", NULL, CONFIG_CMAKE, "install CMake 3.25 or later"},
    [TOOL_CTEST] = {"ctest", NULL, CONFIG_CTEST, "install CMake 3.25 or later"},
};

static const char *chosen(Tool tool) {
    const char *value = tools[tool].variable ? getenv(tools[tool].variable) : NULL;
    return value && value[0] ? value : NULL;
}

const char *tool_name(Tool tool) { return tools[tool].name; }

const char *tool_find(Tool tool) {
    if (chosen(tool)) return program_find(chosen(tool));
    const char *path = program_find(tools[tool].built_with);
    return path ? path : program_find(tools[tool].name);
}

const char *tool_fix(Tool tool) {
    if (!chosen(tool)) return tools[tool].fix;
    return text("%s names %s: correct it, or unset it", tools[tool].variable, chosen(tool));
}

const char *tool_path(Tool tool) {
    const char *path = tool_find(tool);
    if (!path) fail_setup(tool_fix(tool), "%s is missing", tool_name(tool));
    return path;
}

Command nvcc_command(Words arguments) {
    Command nvcc = {.argv = WORDS(tool_path(TOOL_NVCC), "-ccbin", tool_path(TOOL_HOST_CXX)),
                    .environment = WORDS("LC_ALL=C", "TMPDIR=."),
                    .folder = kit_scratch()};
    words_extend(&nvcc.argv, arguments);
    return nvcc;
}

void require_wrappable(const char *path) {
    if (strpbrk(path, "\"\n")) fail_usage("nvcc cannot compile a path with \" in it: %s", path);
}

Words nvcc_wrap(const char *wrapper, Words sources, Words preprocessor_flags) {
    const char *code = "", *flags = "";
    for (size_t i = 0; i < sources.count; i++)
        code = text("%s#include \"%s\"\n", code, sources.items[i]);
    for (size_t i = 0; i < preprocessor_flags.count; i++) {
        const char *flag = text_replace(preprocessor_flags.items[i], "\\", "\\\\");
        flags = text("%s\"%s\"\n", flags, text_replace(flag, "\"", "\\\""));
    }
    file_write(wrapper, code, strlen(code));
    file_write(text("%s.flags", wrapper), flags, strlen(flags));
    return WORDS(text("-Xcompiler=@%s.flags", path_name(wrapper)), path_name(wrapper));
}

const char *nvcc_unwrap(const char *output, const char *wrapper, const char *source) {
    const char *name = path_name(wrapper);
    output = text_replace(output, text("In file included from %s:1:\n", name), "");
    output = text_replace(output, text(",\n                 from %s:1:\n", name), ":\n");
    return text_replace(output, text("\"%s\"", name), text("\"%s\"", source));
}

Words nvcc_ptx_flags(void) { return words_split(CONFIG_PTX_FLAGS, ";"); }

void digest_toolchain(Digest *digest) {
    const Words variables = WORDS("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "CPATH",
                                  "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH");
    for (size_t i = 0; i < variables.count; i++) digest_text(digest, getenv(variables.items[i]));
    digest_identity(digest, tool_path(TOOL_NVCC));
    digest_identity(digest, tool_path(TOOL_HOST_CXX));
    digest_words(digest, nvcc_ptx_flags());
}

void toolchain_extend_path(void) {
    const char *installed = kit_data(".scanlab/conda/bin"), *search = getenv("PATH");
    if (is_folder(installed)) setenv("PATH", text("%s:%s", search ? search : "", installed), 1);
}
