// Exclusive int32 sums, from where the launch is all the cost to where memory is.
#include "scans.cuh"

static std::vector<Work> works() {
    std::vector<Work> works;
    for (int power : {10, 13, 16, 18, 20, 21, 22, 24, 26, 28})
        works.push_back(scan_work<int>("int32", two_to(power)));
    return works;
}

static const WorkList list(works());
