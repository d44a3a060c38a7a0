// Where findings go: to the harness's reporter, or to standard error and the exit status.
#ifndef SIM_REPORT_H
#define SIM_REPORT_H

#include "base/source.h"
#include "scanlab_sim.h"

// Repeats of a kind at a line are only counted. Without a reporter, a finding that leaves the
// program unjudged also ends it.
void report(const Finding *finding);
bool is_reported(FindingKind kind, LineId line);

// After an error, unwritten values are most likely its consequence and are not reported. After a
// launch that was cut short, nothing is.
bool has_reported_error(void);
void report_nothing_more(void);

bool has_reporter(void);
void forget_findings(void);

// Gives the process the exit status that its findings call for, if that is not its own.
void exit_with_verdict(void);

#endif
