// Runs a failed trial's runner on other inputs, to find the smallest and simplest that fails alike.
//
// Each probe is a fresh process, so that no probe sees what another left behind. The search is
// bounded by items scanned, never by the clock, so its answer is the same on every machine.
#ifndef SCANLAB_SHRINK_H
#define SCANLAB_SHRINK_H

#include "record.h"

void start_probing(void);
bool may_probe(void);

// These kinds fail alike: a wrong output gets a closer name only on inputs that betray its cause.
bool is_wrong_output(FindingKind kind);

Record probe_with(const Record *failure, Trial trial);
Record probe(const Record *failure, size_t n, Pattern pattern);

// Each replaces the failure with a simpler one, if it finds any.
bool shrink_size(Record *failure);       // true if the search ran to its end
bool simplify_variant(Record *failure);  // true if it dropped a part of the variant
void simplify_input(Record *failure);

#endif
