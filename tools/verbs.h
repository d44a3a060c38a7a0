// The verbs that this build has.
#ifndef SCANLAB_VERBS_H
#define SCANLAB_VERBS_H

#include "options.h"

extern const Verb *const verbs[];  // ends with NULL

const Verb *verb_find(const char *name);  // NULL if there is none

#endif
