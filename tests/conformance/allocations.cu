// The runtime's memory calls: what they return, right or wrong, and what they do.
#include "show.cuh"

#include <cstdint>

__device__ int table[4] = {10, 11, 12, 13};
__device__ int zeroed;
__constant__ int constants[4];
__managed__ int managed = 7;

__global__ void gather(int *out) { *out = table[1] + constants[2] + zeroed + managed++; }

static int host[1024];
static const size_t HUGE_BYTES = size_t(1) << 50;

static void show_pointer(const char *what, const void *pointer) {
    cudaPointerAttributes seen = {};
    cudaError_t error = cudaPointerGetAttributes(&seen, pointer);
    printf("%s pointer: %s, type %d, device %d, on device %d, on host %d\n", what,
           cudaGetErrorName(error), seen.type, seen.device, seen.devicePointer != nullptr,
           seen.hostPointer != nullptr);
}

static void allocating() {
    int *p = host;
    CALL(cudaMalloc(&p, 0));
    VALUE(p == nullptr);
    CALL(cudaMalloc((void **)nullptr, 4));
    CALL(cudaMalloc(&p, HUGE_BYTES));
    CALL(cudaMalloc(&p, size_t(-4)));
    CALL(cudaMalloc(&p, 100));
    VALUE(uintptr_t(p) % 256);
    show_pointer("device", p);
    show_pointer("interior", p + 3);
    show_pointer("host", host);
    show_pointer("null", nullptr);
    CALL(cudaFree(p + 1));
    CALL(cudaFree(host));
    CALL(cudaFreeHost(p));
    CALL(cudaFree(p));
    show_pointer("freed", p);
    CALL(cudaFree(p));
    CALL(cudaFree(nullptr));
    size_t available, total;
    CALL(cudaMemGetInfo(&available, &total));
    VALUE(available > 0 && available <= total);
}

static void copying() {
    int *p, *q;
    cudaMalloc(&p, 400);
    cudaMalloc(&q, 400);
    CALL(cudaMemset(p, 0x101, 400));
    VALUE(fetch(p + 99));
    CALL(cudaMemset(p, 0, 401));
    CALL(cudaMemset(host, 0, 4));
    CALL(cudaMemset(nullptr, 0, 4));
    CALL(cudaMemset(nullptr, 0, 0));
    CALL(cudaMemcpy(q, p, 400, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpy(host, q, 400, cudaMemcpyDefault));
    CALL(cudaMemcpy(host + 200, host, 4, cudaMemcpyHostToHost));
    VALUE(host[200]);
    CALL(cudaMemcpy(p, host, 404, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy(host, p + 99, 8, cudaMemcpyDeviceToHost));
    CALL(cudaMemcpy(q + 1, p, 400, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpy(host, p, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy(p, host, 4, cudaMemcpyDeviceToHost));
    CALL(cudaMemcpy(p, host, 4, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpy(host, p, 4, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpy(p, host, 4, cudaMemcpyKind(7)));
    CALL(cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy(p, nullptr, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy(nullptr, p, 4, cudaMemcpyDeviceToHost));
    CALL(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    CALL(cudaMemcpyAsync(p, host, 404, cudaMemcpyHostToDevice));
    CALL(cudaMemcpyPeer(q, 0, p, 0, 400));
    cudaFree(q);
    CALL(cudaMemcpy(q, host, 4, cudaMemcpyHostToDevice));
    cudaFree(p);
}

static void pitches() {
    char *p;
    size_t pitch;
    for (size_t width : {1, 512, 513, 5000}) {
        cudaMallocPitch(&p, &pitch, width, 3);
        printf("pitch for %zu: %zu\n", width, pitch);
        cudaFree(p);
    }
    CALL(cudaMallocPitch(&p, &pitch, 0, 3));
    VALUE(p == nullptr);
    CALL(cudaMallocPitch(&p, &pitch, 1 << 30, 1 << 30));
    cudaMallocPitch(&p, &pitch, 40, 3);
    for (int i = 0; i < 1024; i++) host[i] = i;
    CALL(cudaMemset2D(p, pitch, 1, 40, 3));
    CALL(cudaMemcpy2D(p, pitch, host, 48, 36, 3, cudaMemcpyHostToDevice));
    VALUE(fetch(p + 2 * pitch + 32));
    VALUE(fetch(p + 2 * pitch + 36));
    CALL(cudaMemcpy2D(p, pitch, host, 36, 40, 3, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(p, 36, host, 40, 40, 3, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(p, pitch, host, 40, 40, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(p, pitch, host, 40, 40, 0, cudaMemcpyHostToDevice));
    CALL(cudaMemset2D(p, pitch, 0, 40, 4));
    CALL(cudaMemset2D(p, 36, 0, 40, 3));
    cudaFree(p);

    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(16, 3, 2);
    CALL(cudaMalloc3D(&copy.dstPtr, copy.extent));
    printf("volume: %zu %zu %zu\n", copy.dstPtr.pitch, copy.dstPtr.xsize, copy.dstPtr.ysize);
    CALL(cudaMemset3D(copy.dstPtr, 0, copy.extent));
    copy.srcPtr = make_cudaPitchedPtr(host, 32, 32, 5);
    copy.srcPos = make_cudaPos(4, 1, 1);
    copy.kind = cudaMemcpyHostToDevice;
    CALL(cudaMemcpy3D(&copy));
    VALUE(fetch((char *)copy.dstPtr.ptr + 4 * copy.dstPtr.pitch + 8));
    cudaFree(copy.dstPtr.ptr);
}

static void host_visible() {
    int *p, *mapped;
    CALL(cudaMallocHost(&p, 0));
    CALL(cudaHostAlloc(&p, 64, 0xff));
    CALL(cudaHostAlloc(&p, 64, cudaHostAllocMapped));
    show_pointer("pinned", p);
    CALL(cudaHostGetDevicePointer(&mapped, p + 1, 0));
    VALUE(mapped == p + 1);
    CALL(cudaHostGetDevicePointer(&mapped, host, 0));
    CALL(cudaMemset(p, 0, 64));
    CALL(cudaFree(p));
    CALL(cudaFreeHost(p));
    CALL(cudaFreeHost(host));
    CALL(cudaFreeHost(nullptr));

    CALL(cudaHostRegister(host, sizeof host, cudaHostRegisterDefault));
    CALL(cudaHostRegister(host, sizeof host, cudaHostRegisterDefault));
    show_pointer("registered", host);
    cudaHostGetDevicePointer(&mapped, host, 0);
    gather<<<1, 1>>>(mapped);
    cudaDeviceSynchronize();
    VALUE(host[0]);
    CALL(cudaHostUnregister(host));
    CALL(cudaHostUnregister(host));

    CALL(cudaMallocManaged(&p, 0));
    CALL(cudaMallocManaged(&p, 64, 0));
    CALL(cudaMallocManaged(&p, 64));
    show_pointer("managed", p);
    CALL(cudaStreamAttachMemAsync(nullptr, p, 0, cudaMemAttachGlobal));
    CALL(cudaFree(p));
}

static void symbols() {
    int *p;
    size_t bytes;
    host[0] = 100;
    CALL(cudaMemcpyToSymbol(constants, host, 4, 8));
    CALL(cudaMemcpyFromSymbol(host, table, 8, 8));
    VALUE(host[1]);
    CALL(cudaMemcpyToSymbol(table, host, 20));
    CALL(cudaMemcpyToSymbol(table, host, 4, 16));
    CALL(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
    CALL(cudaMemcpyFromSymbol(host, table, 4, 0, cudaMemcpyHostToDevice));
    CALL(cudaMemcpyToSymbol(host, host, 4));
    CALL(cudaMemcpy(table, host, 4, cudaMemcpyHostToDevice));
    CALL(cudaGetSymbolSize(&bytes, table));
    VALUE(bytes);
    CALL(cudaGetSymbolAddress((void **)&p, host));
    CALL(cudaGetSymbolAddress((void **)&p, table));
    show_pointer("symbol", p);
    managed = 1000;
    gather<<<1, 1>>>(p + 3);
    VALUE(fetch(p + 3));
    VALUE(managed);
}

static void stream_ordered() {
    int *p;
    cudaMemPool_t pool;
    uint64_t keep = UINT64_MAX;
    CALL(cudaMallocAsync(&p, 0, nullptr));
    VALUE(p == nullptr);
    CALL(cudaMallocAsync(&p, HUGE_BYTES, nullptr));
    CALL(cudaMallocAsync(&p, 64, nullptr));
    show_pointer("stream-ordered", p);
    CALL(cudaFreeAsync(p, nullptr));
    CALL(cudaFreeAsync(nullptr, nullptr));
    CALL(cudaDeviceGetDefaultMemPool(&pool, 0));
    CALL(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep));
    CALL(cudaMallocFromPoolAsync(&p, 64, pool, nullptr));
    CALL(cudaFree(p));
    CALL(cudaMemPoolTrimTo(pool, 0));
}

int main() {
    allocating();
    copying();
    pitches();
    host_visible();
    symbols();
    stream_ordered();
}
