// Compiles and links one stage's benchmark program for the GPU that is present.
#include "bench.h"

#include "fail.h"
#include "kit.h"
#include "program/unit.h"
#include "toolchain.h"

// Which files of bench/subjects/ and bench/works/ go with each stage.
static const struct {
    const char *subject, *works;
} programs[MAX_STAGES + 1] = {
    [1] = {"scan_exclusive", "one_block"},
    [2] = {"scan_exclusive", "int_scans"},
    [3] = {"scan_exclusive", "int_scans"},
    [4] = {"block_scan", "block_rows"},
    [5] = {"single_pass", "int_scans"},
    [6] = {"plans", "int_scans sizes wide_types narrow_types variants"},
    [7] = {"rows", "rows"},
    [8] = {"compact_sort", "compaction sorting"},
};

static Words files_ending(const Selection *selection, const Stage *stage, const char *suffix) {
    Words files = {0};
    for (int i = 0; i < stage->files.count; i++) {
        const char *name = stage->files.at[i];
        if (!text_ends(name, suffix)) continue;
        words_add(&files, is_folder(selection->from)
                              ? text("%s/%s/%s", selection->from, stage->folder, name)
                              : selection->from);
    }
    return files;
}

// The stage's own code comes first, so that its errors are the ones shown.
static Words separate_sources(const Selection *selection, const Stage *stage) {
    Words sources = files_ending(selection, stage, ".cu");
    for (int i = 0; i < stage->use_count; i++)
        words_extend(&sources, files_ending(selection, stage->uses[i], ".cu"));
    const Words works = words_split(programs[stage->number].works, " ");
    for (size_t i = 0; i < works.count; i++)
        words_add(&sources, kit_data(text("bench/works/%s.cu", works.items[i])));
    words_add(&sources, kit_data("bench/main.cu"), kit_data("bench/timing.cu"));
    return sources;
}

// A stage that is all templates is compiled with the file that instantiates them.
static Words subject_sources(const Selection *selection, const Stage *stage) {
    Words sources = WORDS(kit_data(text("bench/subjects/%s.cu", programs[stage->number].subject)));
    if (!files_ending(selection, stage, ".cu").count)
        words_extend(&sources, files_ending(selection, stage, ".cuh"));
    return sources;
}

// nvcc hands its arguments to a shell, so it gets the objects under names of our own.
static const char *link_program(const Unit *units, size_t count, const Stage *stage,
                                const Recipe *recipe, Finding *failure) {
    const char *name = text("bench%d", stage->number);
    Command nvcc = nvcc_command(recipe->gpu_flags);
    words_add(&nvcc.argv, "-o", name);
    if (text_equal(programs[stage->number].subject, "scan_exclusive"))
        words_add(&nvcc.argv, "-Xlinker=--wrap=cudaMalloc", "-Xlinker=--wrap=cudaFree");
    for (size_t i = 0; i < count; i++) {
        size_t size = 0;
        const char *bytes = file_read(units[i].object, &size), *object = text("bench_%zu.o", i);
        if (!bytes) fail_system("read", units[i].object);
        file_write(path_join(kit_scratch(), object), bytes, size);
        words_add(&nvcc.argv, object);
    }
    const Outcome linked = command_run(&nvcc);
    if (linked.status == 0) return path_join(kit_scratch(), name);
    compile_failure(linked.output, failure);
    return NULL;
}

const char *bench_build(const Selection *selection, const Stage *stage, const Gpu *gpu,
                        Finding *failure) {
    if (!programs[stage->number].subject) fail_usage("stage %d has no benchmark", stage->number);
    const Recipe recipe = {
        .include_folders = WORDS(kit_data("stages")),
        .gpu_flags = WORDS(text("-arch=sm_%d", nearest_capability(gpu->capability)), "-O3")};
    const Words sources = separate_sources(selection, stage);
    const size_t count = sources.count + 1;
    Unit *units = text_allocate(count * sizeof *units);
    units[0].sources = subject_sources(selection, stage);
    for (size_t i = 1; i < count; i++) units[i].sources = WORDS(sources.items[i - 1]);

    units_compile(units, count, &recipe);
    for (size_t i = 0; i < count; i++) {
        if (units[i].object) continue;
        compile_failure(units[i].log, failure);
        show_compiler_text(units[i].log, stdout);
        return NULL;
    }
    return link_program(units, count, stage, &recipe, failure);
}
