// expect: copy-bounds
// `&result` is the address of the pointer, not of the array.
#include "../program.cuh"

int main() {
    DeviceArray<int> items(200, index_itself);
    const size_t bytes = 200 * sizeof(int);
#ifdef FIXED
    int result[200];
#else
    int *result = (int *)calloc(bytes, 1);
#endif
    cudaMemcpy(&result, items, bytes, cudaMemcpyDeviceToHost);  // FAULT
    report(result[199] == 199);
}
