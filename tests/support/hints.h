// Ends a finding with a hint and the handout section to read. The hints are in hints.def.
#ifndef SCANLAB_HINTS_H
#define SCANLAB_HINTS_H

#include "workspace.h"

// The hint for `topic`, which may be NULL, replaces the finding's help. Without one, the hint for
// the finding's kind follows that help.
void add_hint(const Workspace *workspace, Finding *finding, const char *topic);

#endif
