// A verb's description, and its command line read against it.
#ifndef SCANLAB_OPTIONS_H
#define SCANLAB_OPTIONS_H

#include "text.h"

typedef struct {
    const char *name;   // one letter for "-n", more for "--json"
    const char *value;  // its name in the help, or NULL for a flag
    const char *help;
} Option;

enum { MAX_OPTIONS = 16 };

typedef struct Verb Verb;

typedef struct {
    const Verb *verb;
    Words values[MAX_OPTIONS];  // read these through the option_ functions
    Words operands;
    Words rest;  // what follows "--"
} Arguments;

struct Verb {
    const char *name;
    const char *summary;   // one line
    const char *usage;     // what follows the verb's name
    const char *details;   // a paragraph, or NULL
    const char *examples;  // a command and its meaning on each line
    Option options[MAX_OPTIONS];
    bool takes_rest;  // otherwise the words after "--" are operands
    ExitStatus (*run)(const Arguments *arguments);
};

// `argv[0]` is the verb. Exits after --help, or on wrong usage.
Arguments arguments_parse(const Verb *verb, int argc, char **argv);

bool option_given(const Arguments *arguments, const char *name);
const char *option_value(const Arguments *arguments, const char *name);  // the last one, or NULL
Words option_values(const Arguments *arguments, const char *name);

// A whole number within bounds, or `otherwise` if the option is not given.
long long option_number(const Arguments *arguments, const char *name, long long least,
                        long long most, long long otherwise);

#endif
