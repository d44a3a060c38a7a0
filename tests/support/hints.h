// Ends a finding with a hint and the handout section to read. The hints are in hints.def.
#ifndef SCANLAB_HINTS_H
#define SCANLAB_HINTS_H

#include "workspace.h"

// Uses the hint for `topic` if there is one, else the one for the finding's kind. `topic` may be
// NULL. Help that the finding has already is kept, in front.
void add_hint(const Workspace *workspace, Finding *finding, const char *topic);

#endif
