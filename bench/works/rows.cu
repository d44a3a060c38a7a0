// Rows of many widths, with and without padding, and summed-area tables.
#include "scans.cuh"

static void cpu_table(const Work &work, void *out, const void *in) {
    cpu_scan<int, Plus, SCAN_FORWARD>(work, out, in);
    int *table = (int *)out;
    for (size_t i = work.shape.pitch; i < work.items(); i++)
        table[i] += table[i - work.shape.pitch];
}

static Work table_work(size_t side) {
    Work work = cpu_only_work<int>(Job::TABLE, "square summed-area table", {side, side, side});
    work.config.kind = SCAN_INCLUSIVE;
    work.cpu = cpu_table;
    return work;
}

static std::vector<Work> works() {
    std::vector<Work> works;
    for (size_t width : {8, 13, 128, 1000, 4097, 1000003, 1 << 26})
        works.push_back(rows_work(width, two_to(28)));
    works.push_back(rows_work<true>(1000, two_to(28), 1024));
    works.push_back(rows_work<true>(1001, two_to(28), 1024));
    works.push_back(rows_work<true>(1000, two_to(28), 1001));
    works.push_back(rows_work(1000, 1000000));
    for (size_t side : {1000, 4096, 16384}) works.push_back(table_work(side));
    return works;
}

static const WorkList list(works());
