// The most that stage 1 takes.
#include "scans.cuh"

static const WorkList list({scan_work<int>("int32", 512)});
