// Reverses an array through shared memory. With NO_BARRIER it has a race.
enum { ITEMS = 64 };

__global__ void reverse(int *items) {
    __shared__ int tile[ITEMS];
    tile[threadIdx.x] = items[threadIdx.x];
#ifndef NO_BARRIER
    __syncthreads();
#endif
    items[threadIdx.x] = tile[ITEMS - 1 - threadIdx.x];
}

int main() {
    int host[ITEMS] = {7}, *device;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    reverse<<<1, ITEMS>>>(device);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return host[ITEMS - 1] != 7;
}
