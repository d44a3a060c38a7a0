// scanlab test: the kit's own tests, through CTest.
#include "fail.h"
#include "files.h"
#include "kit.h"
#include "options.h"
#include "process.h"
#include "toolchain.h"

static ExitStatus test(const Arguments *arguments) {
    if (arguments->operands.count)
        fail_usage("test takes no operand; `check` is the verb that tests a stage");
    if (!is_folder(kit_data("tests/tools")))
        fail_usage("this copy of the kit has none of the kit's own tests; `check` tests a stage");
    fputs("scanlab: building the kit's tests\n", stderr);
    const char *build = kit_build((Words){0});
    lock_take(path_join(build, "test.lock"), "another `scanlab test` to finish");

    Command ctest = {.argv = WORDS(tool_path(TOOL_CTEST), "--test-dir", build, "-L",
                                   option_given(arguments, "all") ? "^(kit|slow)$" : "^kit$", "-j",
                                   text("%d", core_count()), "--output-on-failure",
                                   "--no-tests=error", "--no-label-summary"),
                     .streams = STREAMS_SHOWN};
    words_extend(&ctest.argv, arguments->rest);
    return command_run(&ctest).status == 0 ? STATUS_PASSED : STATUS_FAULT;
}

const Verb test_verb = {
    .name = "test",
    .summary = "run the kit's own tests",
    .usage = "[--all] [-- CTEST_OPTION...]",
    .examples = "scanlab test                       the kit's own tests\n"
                "scanlab test --all                 the slow ones too\n"
                "scanlab test -- -R tools           those whose names match",
    .options = {{"all", NULL, "add the slow tests"}},
    .takes_rest = true,
    .run = test,
};
