// expect: clean
// Thrust's sequence, sort, scan, selection, removal in place and reduction.
#include "../program.cuh"

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

struct IsOdd {
    __device__ bool operator()(int value) const { return value % 2; }
};

int main() {
    const int n = 10000;
    thrust::device_vector<int> values(n), odd(n / 2);
    thrust::sequence(values.begin(), values.end(), n - 1, -1);
    thrust::sort(values.begin(), values.end());
    thrust::copy_if(values.begin(), values.end(), odd.begin(), IsOdd());
    thrust::inclusive_scan(odd.begin(), odd.end(), odd.begin());
    auto evens_end = thrust::remove_if(values.begin(), values.end(), IsOdd());
    report(odd[99] == 100 * 100 && odd.back() == n / 2 * (n / 2) &&
           thrust::reduce(values.begin(), evens_end) == n / 2 * (n / 2 - 1));
}
