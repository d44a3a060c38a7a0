// expect: crash
// The host's result buffer is never allocated.
#include "../program.cuh"

int main() {
    int *volatile result = nullptr;
#ifdef FIXED
    int storage;
    result = &storage;
#endif
    DeviceArray<int> data(1, always(3));
    *result = data.holds(always(3));  // FAULT
    report(*result);
}
