// The table of verbs, made from verbs.def.
#include "verbs.h"

#define VERB(name) extern const Verb name##_verb;
#include "verbs.def"
#undef VERB

const Verb *const verbs[] = {
#define VERB(name) &name##_verb,
#include "verbs.def"
#undef VERB
    NULL,
};

const Verb *verb_find(const char *name) {
    for (const Verb *const *verb = verbs; *verb; verb++)
        if (text_equal((*verb)->name, name)) return *verb;
    return NULL;
}
