// A verdict, its name in JSON, and its exit status.
#ifndef SCANLAB_VERDICT_H
#define SCANLAB_VERDICT_H

#include "finding.h"

#include <jansson.h>

// From best to worst. A fault is the worst, since it stands whatever else could not be judged.
typedef enum { VERDICT_SKIPPED, VERDICT_PASSED, VERDICT_UNJUDGED, VERDICT_FAILED } Verdict;

const char *verdict_name(Verdict verdict);
Verdict verdict_named(const char *name);  // NULL and unknown names are VERDICT_UNJUDGED
Verdict verdict_of(ExitStatus status);
ExitStatus verdict_status(Verdict verdict);

// A test stores its result as a JSON object of this format.
enum { RESULT_FORMAT = 1 };

const char *result_text(json_t *result, const char *field);  // "" if it is absent
Verdict result_verdict(json_t *result);

#endif
