// What the test programs share: a device array that frees itself, and the line that states a
// result.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void report(bool right) { puts(right ? "result: ok" : "result: wrong"); }

template <class T>
class DeviceArray {
  public:
    // Leaves the items unwritten.
    explicit DeviceArray(int count) : count(count) { cudaMalloc(&items, count * sizeof(T)); }

    template <class Function>
    DeviceArray(int count, Function item) : DeviceArray(count) {
        T *host = (T *)malloc(count * sizeof(T));
        for (int i = 0; i < count; i++) host[i] = item(i);
        cudaMemcpy(items, host, count * sizeof(T), cudaMemcpyHostToDevice);
        free(host);
    }

    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray() { cudaFree(items); }
    operator T *() const { return items; }

    template <class Function>
    bool holds(Function item) const {
        T *host = (T *)malloc(count * sizeof(T));
        bool same =
            cudaMemcpy(host, items, count * sizeof(T), cudaMemcpyDeviceToHost) == cudaSuccess;
        for (int i = 0; same && i < count; i++) same = host[i] == T(item(i));
        free(host);
        return same;
    }

  private:
    T *items = nullptr;
    int count;
};

inline int index_itself(int i) { return i; }

inline auto always(int value) {
    return [value](int) { return value; };
}

inline __device__ int thread_in_grid() { return blockIdx.x * blockDim.x + threadIdx.x; }
