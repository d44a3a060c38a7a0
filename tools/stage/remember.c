// Answers from the cache when nothing has changed, and only then.
//
// An outcome is stored under a key of all that is known beforehand: the tests, the toolchain, the
// GPU and the code's own folders. With it go the files that nvcc turned out to read, wherever they
// lie, and a digest of their contents.
#include "outcome.h"

#include "cache.h"
#include "inputs.h"
#include "kit.h"
#include "toolchain.h"

#include <stdlib.h>
#include <unistd.h>

static void digest_folder_identity(Digest *key, const char *folder) {
    const Words names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++)
        digest_identity(key, path_join(folder, names.items[i]));
}

static void digest_machine(Digest *key) {
    digest_toolchain(key);
    digest_identity(key, tool_find(TOOL_SANITIZER));
    digest_identity(key, "/etc/ld.so.cache");  // changes when a driver is installed
    digest_identity(key, "/dev/nvidiactl");
    digest_identity(key, "/dev/dxg");
    digest_text(key, getenv("CUDA_VISIBLE_DEVICES"));
    digest_text(key, getenv("LD_LIBRARY_PATH"));
}

static Digest contents(Words files) {
    Digest digest = {0};
    for (size_t i = 0; i < files.count; i++) digest_file(&digest, files.items[i]);
    return digest;
}

static Digest key_for(const Selection *selection, const Stage *stage) {
    Digest key = contents(selection_files(selection, stage));
    digest_text(&key, text("stage %d of %s", stage->number, selection->from));
    digest_file(&key, manifest_path());
    digest_file(&key, path_join(kit_stage_tests(), "CMakeCache.txt"));
    digest_identity(&key, kit_program());
    digest_folder_identity(&key, stage_program(""));
    digest_folder_identity(&key, path_join(kit_stage_tests(), "lib"));
    digest_machine(&key);
    // Check's own variables can leave tests out.
    for (char **setting = environ; *setting; setting++)
        if (text_starts(*setting, "SCANLAB_") || text_starts(*setting, "CK_"))
            digest_text(&key, *setting);
    return key;
}

Words stage_inputs(const Stage *stage, const char *workspace) {
    const char *folder = text("%s/stage%d", workspace, stage->number);
    const Words names = folder_list(folder);
    Words inputs = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (!text_ends(names.items[i], ".d") || text_starts(names.items[i], "probe")) continue;
        const Words listed = inputs_listed_in(path_join(folder, names.items[i]));
        for (size_t f = 0; f < listed.count; f++)
            if (!words_contain(inputs, listed.items[f])) words_add(&inputs, listed.items[f]);
    }
    return inputs;
}

bool stage_recall(const Selection *selection, const Stage *stage, StageOutcome *outcome) {
    json_t *record = cache_load(key_for(selection, stage)), *tests = NULL;
    const char *inputs, *digest;
    const bool holds = json_unpack(record, "{s:s, s:s, s:o}", "inputs", &inputs, "digest", &digest,
                                   "tests", &tests) == 0 &&
                       text_equal(digest, digest_name(contents(words_split(inputs, "\n"))));
    if (holds) *outcome = stage_outcome(stage, json_incref(tests));
    json_decref(record);
    return holds;
}

// A failure is kept only if the simulator would find it again. After a failed compile we do not
// even know which files it read.
static bool is_repeatable(const StageOutcome *outcome) {
    for (size_t i = 0; i < json_array_size(outcome->tests); i++)
        if (result_verdict(json_array_get(outcome->tests, i)) == VERDICT_UNJUDGED) return false;
    Finding finding;
    return !outcome->cause || (stage_test(outcome->stage, result_text(outcome->cause, "test")) &&
                               result_finding(outcome->cause, &finding) &&
                               finding.kind != KIND_TIMEOUT && finding.kind != KIND_CRASH);
}

StageOutcome stage_test_and_remember(const Selection *selection, const Stage *stage,
                                     const char *workspace) {
    const struct timespec began = file_time_now();
    const Digest key = key_for(selection, stage);
    const StageOutcome outcome = stage_test_now(selection, stage, workspace);

    const Words inputs = stage_inputs(stage, workspace);
    json_t *record = json_pack("{s:s, s:s, s:O}", "inputs", words_join(inputs, "\n"), "digest",
                               digest_name(contents(inputs)), "tests", outcome.tests);
    if (record && inputs.count && is_repeatable(&outcome) &&
        inputs_untouched_since(inputs, began) &&
        inputs_untouched_since(WORDS(manifest_path()), began))
        cache_store(key, json_incref(record));
    json_decref(record);
    return outcome;
}
