// The two functions of stage 8, as Jobs.
#ifndef SCANLAB_COMPACT_SORT_JOBS_H
#define SCANLAB_COMPACT_SORT_JOBS_H

#include "common/plan_trial.h"

extern const Job compact_job, sort_job;

#endif
