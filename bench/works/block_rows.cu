// Rows that are each one block's values, which is all that stage 4 can scan.
#include "scans.cuh"

static const WorkList list({rows_work(256, two_to(20)), rows_work(256, two_to(24)),
                            rows_work(256, two_to(28))});
