// Holds the simulator's counts for a call to the stage's budgets.
#ifndef SCANLAB_BUDGETS_H
#define SCANLAB_BUDGETS_H

#include "record.h"

// Judges all that has run since sim_reset(), and records the counts if the trial is the one that
// the budgets are stated for. If it returns false, `finding` and the hint's `topic` say why.
bool within_budgets(const Trial *trial, Finding *finding, const char **topic);

#endif
