// Reading a verb's command line with getopt_long, and printing its help.
#include "options.h"

#include "fail.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

// getopt_long returns a short option's letter, and this plus its index for a long one.
enum { FIRST_LONG = 256 };

static int option_count(const Verb *verb) {
    int count = 0;
    while (count < MAX_OPTIONS && verb->options[count].name) count++;
    return count;
}

static const char *spelled(const char *name) { return text("%s%s", name[1] ? "--" : "-", name); }

static void print_help(const Verb *verb) {
    printf("scanlab %s: %s\n\nUsage: scanlab %s %s\n", verb->name, verb->summary, verb->name,
           verb->usage);
    if (verb->details) printf("\n%s\n", verb->details);
    if (option_count(verb)) puts("\nOptions:");
    for (int i = 0; i < option_count(verb); i++) {
        const Option *option = &verb->options[i];
        printf("  %-18s %s\n",
               text("%s %s", spelled(option->name), option->value ? option->value : ""),
               option->help);
    }
    puts("\nExamples:");
    const Words examples = words_split(verb->examples, "\n");
    for (size_t i = 0; i < examples.count; i++) printf("  %s\n", examples.items[i]);
}

static int option_index(const Verb *verb, const char *name) {
    for (int i = 0; i < option_count(verb); i++)
        if (text_equal(verb->options[i].name, name)) return i;
    abort();  // a verb asked for an option that it does not declare
}

Arguments arguments_parse(const Verb *verb, int argc, char **argv) {
    // "-" returns operands in place, so that getopt stops only at "--"; ":" keeps it quiet.
    const char *letters = "-:h";
    struct option names[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0, named = 1; i < option_count(verb); i++) {
        const Option *option = &verb->options[i];
        if (option->name[1])
            names[named++] =
                (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                FIRST_LONG + i};
        else
            letters = text("%s%s%s", letters, option->name, option->value ? ":" : "");
    }

    Arguments arguments = {.verb = verb};
    optind = 0;
    for (int word = 1, code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;
         word = optind) {
        if (code == 'h') {
            print_help(verb);
            exit(STATUS_PASSED);
        }
        if (code == '?') fail_usage("%s does not take %s", verb->name, argv[word]);
        if (code == ':') fail_usage("%s needs a value", argv[word]);
        if (code == 1) {
            words_add(&arguments.operands, optarg);
            continue;
        }
        const int index =
            code >= FIRST_LONG ? code - FIRST_LONG : option_index(verb, text("%c", code));
        words_add(&arguments.values[index], optarg ? optarg : "");
    }
    words_extend(verb->takes_rest ? &arguments.rest : &arguments.operands,
                 words_from((const char *const *)argv + optind));
    return arguments;
}

Words option_values(const Arguments *arguments, const char *name) {
    return arguments->values[option_index(arguments->verb, name)];
}

bool option_given(const Arguments *arguments, const char *name) {
    return option_values(arguments, name).count > 0;
}

const char *option_value(const Arguments *arguments, const char *name) {
    const Words values = option_values(arguments, name);
    return values.count ? values.items[values.count - 1] : NULL;
}

long long option_number(const Arguments *arguments, const char *name, long long least,
                        long long most, long long otherwise) {
    const char *value = option_value(arguments, name);
    if (!value) return otherwise;
    char *end = NULL;
    errno = 0;
    const long long number = strtoll(value, &end, 10);
    if (errno || end == value || *end || number < least || number > most)
        fail_usage("%s takes a whole number from %lld to %lld, not '%s'", spelled(name), least,
                   most, value);
    return number;
}
