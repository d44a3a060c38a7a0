// Runs a family of operations and prints a line for each: its name, then a hash of its results or,
// for an approximate one, how many results miss the documented bound.
//
//     PROGRAM [--verbose] [NAME]
//
// --verbose prints every row instead: name, operands, results, and the results before NaNs were
// made alike. NAME keeps only the operations whose names start with it.
#include "operation.h"

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime_api.h>

static void require(cudaError_t error, const char *what) {
    if (error == cudaSuccess) return;
    fprintf(stderr, "%s: %s\n", what, cudaGetErrorName(error));
    exit(1);
}

// PTX does not say which NaN an instruction returns.
static uint64_t with_one_nan(Kind kind, uint64_t value) {
    FloatFormat format = float_format(kind);
    for (int lane = 0; lane < format.lanes; lane++) {
        int shift = lane * format.bits();
        uint64_t magnitude = format.sign() - 1;
        if ((value >> shift & magnitude) > format.infinity())
            value = (value & ~(format.sign() << shift)) | magnitude << shift;
    }
    return value;
}

static long double smallest_normal(FloatFormat format) { return ldexpl(1, 1 - format.bias()); }

static long double lane_value(Kind kind, uint64_t bits, int lane, bool flush) {
    FloatFormat format = float_format(kind);
    if (format.lanes == 0) return 0;
    bits >>= lane * format.bits();
    uint64_t magnitude = bits & (format.sign() - 1), unit = 1ull << format.fraction_bits;
    int exponent = int(magnitude / unit);
    long double value = ldexpl(magnitude % unit + (exponent ? unit : 0),
                               std::max(exponent, 1) - format.bias() - format.fraction_bits);
    if (magnitude >= format.infinity()) value = magnitude == format.infinity() ? INFINITY : NAN;
    if (flush && exponent == 0) value = 0;
    return bits & format.sign() ? -value : value;
}

static bool is_close(const Operation &operation, long double got, long double exact, bool flush) {
    if (std::isnan(exact) || std::isnan(got)) return std::isnan(exact) && std::isnan(got);
    FloatFormat format = float_format(operation.result);
    long double overflow = ldexpl(2, format.bias()), normal = smallest_normal(format);
    if (std::isinf(exact) && got != exact) return false;
    got = fminl(fmaxl(got, -overflow), overflow);
    exact = fminl(fmaxl(exact, -overflow), overflow);
    long double ulp = ldexpl(1, ilogbl(fmaxl(fabsl(exact), normal)) - format.fraction_bits);
    // Errors count from the correctly rounded result, which is up to half an ulp from exact.
    long double slack = fmaxl(operation.bound.ulps * ulp, operation.bound.absolute) + ulp / 2;
    return fabsl(got - exact) <= slack || (flush && got == 0 && fabsl(exact) <= normal + slack);
}

static bool is_within_bound(const Operation &operation, const Row &row, uint64_t result) {
    bool flush = strstr(operation.name, "ftz");
    for (int lane = 0; lane < float_format(operation.result).lanes; lane++) {
        long double a = lane_value(operation.operands[0], row.operand[0], lane, flush);
        long double b = lane_value(operation.operands[1], row.operand[1], lane, flush);
        long double got = lane_value(operation.result, result, lane, false);
        if (operation.bound.applies(a, b) &&
            !is_close(operation, got, operation.bound.exact(a, b), flush))
            return false;
    }
    return true;
}

static void print_results(const Operation &operation, const std::vector<Row> &rows,
                          const std::vector<Result> &results, bool verbose) {
    uint64_t hash = 0;
    int misses = 0;
    for (int i = 0; i < ROWS; i++) {
        Result raw = results[i];
        Result seen = {with_one_nan(operation.result, raw.first),
                       with_one_nan(operation.result, raw.second)};
        if (operation.bound.exact) {
            seen = {!is_within_bound(operation, rows[i], raw.first), 0};
            misses += int(seen.first);
        }
        for (uint64_t word : {seen.first, seen.second}) {
            hash = (hash ^ word) * 0x9e3779b97f4a7c15 + 1;
            hash ^= hash >> 32;
        }
        if (!verbose) continue;
        printf("%s\t", operation.name);
        for (uint64_t operand : rows[i].operand) printf("%" PRIx64 " ", operand);
        printf("\t%" PRIx64 " %" PRIx64 "\t%" PRIx64 " %" PRIx64 "\n", seen.first, seen.second,
               raw.first, raw.second);
    }
    if (verbose) return;
    if (operation.bound.exact)
        printf("%s: %d out of bounds\n", operation.name, misses);
    else
        printf("%s: %08" PRIx32 "\n", operation.name, uint32_t(hash));
}

int main(int argc, char **argv) {
    bool verbose = argc > 1 && strcmp(argv[1], "--verbose") == 0;
    const char *wanted = argc > 1 + verbose ? argv[1 + verbose] : "";

    Row *device_rows;
    Result *device_results;
    uint64_t *cells;
    require(cudaMalloc((void **)&device_rows, ROWS * sizeof(Row)), "cudaMalloc");
    require(cudaMalloc((void **)&device_results, ROWS * sizeof(Result)), "cudaMalloc");
    require(cudaMalloc((void **)&cells, ROWS * 2 * sizeof *cells), "cudaMalloc");

    int index = -1;
    std::vector<Result> results(ROWS);
    for (const Operation &operation : list_operations()) {
        index++;
        if (strncmp(operation.name, wanted, strlen(wanted)) != 0) continue;
        std::vector<Row> rows = draw_rows(operation);
        require(cudaMemcpy(device_rows, rows.data(), ROWS * sizeof(Row), cudaMemcpyHostToDevice),
                operation.name);
        launch_operation(index, device_rows, device_results, cells);
        require(cudaGetLastError(), operation.name);
        require(cudaMemcpy(results.data(), device_results, ROWS * sizeof(Result),
                           cudaMemcpyDeviceToHost),
                operation.name);
        print_results(operation, rows, results, verbose);
    }
    cudaFree(device_rows);
    cudaFree(device_results);
    cudaFree(cells);
    return 0;
}
