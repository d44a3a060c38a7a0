// The scanlab command: picks a verb, reads its options and runs it.
#include <string.h>

#include "fail.h"
#include "kit.h"
#include "process.h"
#include "toolchain.h"
#include "verbs.h"

// Two spaces or more part an example's command from its purpose.
static void print_first_example(FILE *out, const Verb *verb) {
    const char *line = words_split(verb->examples, "\n").items[0], *gap = strstr(line, "  ");
    if (!gap) gap = line + strlen(line);
    fprintf(out, "  %-33.*s  %s\n", (int)(gap - line), line, gap + strspn(gap, " "));
}

static void print_overview(FILE *out) {
    fputs("scanlab: build a CUDA prefix scan in stages, and check CUDA without a GPU\n\n"
          "Usage: scanlab VERB [OPTION...]\n"
          "       scanlab VERB --help\n"
          "       scanlab --version\n\nVerbs:\n",
          out);
    for (const Verb *const *verb = verbs; *verb; verb++)
        fprintf(out, "  %-8s %s\n", (*verb)->name, (*verb)->summary);
    fputs("\nExamples:\n", out);
    for (const Verb *const *verb = verbs; *verb; verb++) print_first_example(out, *verb);
    fputs("\nExit status: 0 passed, 1 the checked code is at fault, 2 wrong usage, "
          "3 could not judge.\n",
          out);
}

static const Verb *verb_named(const char *name) {
    if (verb_find(name)) return verb_find(name);
    Words names = {0};
    for (const Verb *const *verb = verbs; *verb; verb++) words_add(&names, (*verb)->name);
    fail_usage("'%s' is not a verb of this kit, which has: %s", name, words_join(names, ", "));
}

static ExitStatus dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    if (text_equal(argv[1], "--version")) {
        printf("scanlab %s\n", kit_version);
        return STATUS_PASSED;
    }
    if (words_contain(WORDS("--help", "-h", "help"), argv[1])) {
        if (argc > 2) return dispatch(3, (char *[]){argv[0], argv[2], "--help", NULL});
        print_overview(stdout);
        return STATUS_PASSED;
    }
    const Verb *verb = verb_named(argv[1]);
    current_verb = verb->name;
    const Arguments arguments = arguments_parse(verb, argc - 1, argv + 1);
    handle_interrupts();
    toolchain_extend_path();
    return verb->run(&arguments);
}

int main(int argc, char **argv) {
    // As on a terminal, so that output and errors keep their order when both go to one file.
    setvbuf(stdout, NULL, _IOLBF, 0);
    const ExitStatus status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        putchar('\n');  // fails again, which brings the cause back into errno
        fail_system("write", "the output");
    }
    return (int)status;
}
