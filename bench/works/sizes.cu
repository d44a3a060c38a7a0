// Sizes that are no power of two, a very large one, and arrays that are not aligned.
#include "scans.cuh"

static std::vector<Work> works() {
    std::vector<Work> works;
    for (size_t n : {777, 45537, 670000, 3000017, 9999991, 123456789})
        works.push_back(scan_work<int>("int32, odd size", n));
    works.push_back(scan_work<int>("int32", two_to(30)));
    for (size_t n : {two_to(20), two_to(28)})
        works.push_back(unaligned(scan_work<int>("int32", n)));
    return works;
}

static const WorkList list(works());
