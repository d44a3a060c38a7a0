// The other types of 4 and 8 bytes. The peers' floating-point sums are not reproducible.
#include "scans.cuh"

static const WorkList
    list({scan_work<int64_t>("int64", two_to(20)), scan_work<int64_t>("int64", two_to(28)),
          scan_work<float>("float", two_to(28)), scan_work<double>("double", two_to(28))});
