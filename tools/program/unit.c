// Compiling with nvcc, and knowing when there is no need to.
//
// The cache holds two entries for a unit. A record, under the key of the command, lists the files
// that nvcc read last time. The object lies under that key together with those files' contents.
#include "unit.h"

#include "cache.h"
#include "files.h"
#include "inputs.h"
#include "kit.h"
#include "toolchain.h"

#include <string.h>
#include <strings.h>

const char *unit_language(const char *path) {
    static const char *const languages[][2] = {
        {".cu", "cu"}, {".cpp", "cpp"}, {".cc", "cpp"}, {".cxx", "cpp"}, {".c", "c"}};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < sizeof languages / sizeof *languages; i++)
        if (strcasecmp(suffix, languages[i][0]) == 0) return languages[i][1];
    return NULL;
}

static Words preprocessor_flags(const Recipe *recipe) {
    Words flags = {0};
    for (size_t i = 0; i < recipe->defines.count; i++)
        words_add(&flags, text("-D%s", recipe->defines.items[i]));
    for (size_t i = 0; i < recipe->include_folders.count; i++)
        words_add(&flags, text("-I%s", recipe->include_folders.items[i]));
    return flags;
}

static Words nvcc_flags(const Unit *unit, const Recipe *recipe) {
    Words flags = WORDS("--extended-lambda");
    words_extend(&flags, recipe->gpu_flags.count ? recipe->gpu_flags : nvcc_ptx_flags());
    if (!recipe->gpu_flags.count) words_add(&flags, recipe->optimised ? "-lineinfo" : "-G");
    if (recipe->standard && !text_equal(unit_language(unit->sources.items[0]), "c"))
        words_add(&flags, text("-std=%s", recipe->standard));
    return flags;
}

// The unit's files in the scratch folder are named after its key.
static const char *file_name(const Unit *unit, const char *suffix) {
    return text("unit_%.12s.%s", digest_name(unit->key), suffix);
}

static const char *file_path(const Unit *unit, const char *suffix) {
    return path_join(kit_scratch(), file_name(unit, suffix));
}

static const char *wrapper_path(const Unit *unit) {
    return file_path(unit, unit_language(unit->sources.items[0]));
}

static Digest identify(const Unit *unit, const Recipe *recipe, Words inputs) {
    Words folders = {0};
    for (size_t i = 0; i < unit->sources.count; i++)
        words_add(&folders, path_folder(unit->sources.items[i]));
    words_extend(&folders, recipe->include_folders);

    Digest identity = unit->key;
    digest_inputs(&identity, inputs, folders);
    return identity;
}

static bool recall(Unit *unit, const Recipe *recipe) {
    json_t *record = cache_load(unit->key);
    const char *inputs = json_string_value(json_object_get(record, "inputs"));
    if (inputs) unit->identity = identify(unit, recipe, words_split(inputs, "\n"));
    json_decref(record);
    record = inputs ? cache_load(unit->identity) : NULL;

    const char *log;
    int imports;
    if (json_unpack(record, "{s:s, s:b}", "log", &log, "imports", &imports) == 0) {
        unit->object = cache_find(unit->identity, ".o");
        unit->log = text("%s", log);
        unit->imports_device_code = imports;
    }
    json_decref(record);
    return unit->object != NULL;
}

static Process start(Unit *unit, const Recipe *recipe) {
    Command nvcc = nvcc_command(nvcc_flags(unit, recipe));
    words_extend(&nvcc.argv,
                 nvcc_wrap(wrapper_path(unit), unit->sources, preprocessor_flags(recipe)));
    words_add(&nvcc.argv, "-c", "-o", file_name(unit, "o"), "-MD", "-MF", file_name(unit, "d"));
    unit->began = file_time_now();
    return process_start(&nvcc);
}

// The object holds its PTX as text. The functions that the runtime supplies are not imports.
static bool imports_device_code(const char *object, const char *log) {
    if (strstr(log, "is treated as a static definition")) return true;
    static const char declaration[] = "\n.extern .func ";
    const Words supplied = WORDS("vprintf", "__assertfail", "malloc", "free");
    size_t size = 0;
    const char *at = file_read(object, &size), *end = at ? at + size : NULL;
    while (at && (at = memmem(at, (size_t)(end - at), declaration, strlen(declaration)))) {
        at++;
        const Words line = words_split(text("%.*s", (int)strcspn(at, "\n"), at), " ()");
        if (!words_contain(supplied, line.items[line.count - 1])) return true;
    }
    return false;
}

static void finish(Unit *unit, const Recipe *recipe, const Outcome *outcome) {
    unit->log = nvcc_unwrap(outcome->output, wrapper_path(unit), unit->sources.items[0]);
    if (outcome->status != 0) return;
    unit->object = file_path(unit, "o");
    unit->imports_device_code = imports_device_code(unit->object, unit->log);
    const Words inputs = inputs_listed_in(file_path(unit, "d"));
    unit->identity = identify(unit, recipe, inputs);
    json_t *listed = json_string(words_join(inputs, "\n"));
    if (listed && inputs.count && inputs_untouched_since(inputs, unit->began)) {
        unit->object = cache_keep(unit->identity, ".o", unit->object);
        cache_store(unit->identity, json_pack("{s:o, s:b}", "log", json_text(unit->log), "imports",
                                              unit->imports_device_code));
        cache_store(unit->key, json_pack("{s:O}", "inputs", listed));
    } else {
        digest_file(&unit->identity, unit->object);
    }
    json_decref(listed);
}

void units_compile(Unit *units, size_t count, const Recipe *recipe) {
    Process *processes = text_allocate(count * sizeof *processes);
    Unit **compiling = text_allocate(count * sizeof *compiling);
    for (size_t next = 0, running = 0; next < count || running;) {
        if (next < count && running < (size_t)core_count()) {
            Unit *unit = &units[next++];
            digest_toolchain(&unit->key);
            digest_words(&unit->key, unit->sources);
            digest_words(&unit->key, nvcc_flags(unit, recipe));
            digest_words(&unit->key, preprocessor_flags(recipe));
            if (recall(unit, recipe)) continue;
            processes[running] = start(unit, recipe);
            compiling[running++] = unit;
            continue;
        }
        Outcome outcome;
        const size_t done = process_wait_any(processes, running--, &outcome);
        finish(compiling[done], recipe, &outcome);
        processes[done] = processes[running];
        compiling[done] = compiling[running];
    }
}
