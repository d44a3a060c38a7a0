// A launch reports each cause once, and keeps its consequences quiet.
#include "scanlab_sim.h"

#include <string>

constexpr int THREADS = 32;

__global__ void rotate(int *data) {
    extern __shared__ int tile[];
    const int t = threadIdx.x;
    tile[t] = data[t];
    __syncthreads();
    const int next = tile[(t + 1) % THREADS];
    __syncthreads();
    tile[t] = next;
    data[t] = tile[t];
}

__global__ void stray_at_both_ends(int *data) {
    const int t = threadIdx.x;
    const int before = data[t - 1];
    const int after = data[t + 1];
    __syncthreads();
    data[t] = before + after;
}

static std::string kinds, notes;

static void keep(const Finding *finding) {
    kinds += std::string(finding_kind_name(finding->kind)) + " ";
    for (int i = 0; i < finding->note_count; i++) notes += finding->notes[i].text;
}

static bool reports(void (*kernel)(int *), size_t shared_bytes, const char *expected) {
    sim_reset();
    kinds = notes = "";
    int *data;
    cudaMalloc(&data, THREADS * sizeof(int));
    cudaMemset(data, 0, THREADS * sizeof(int));
    kernel<<<1, THREADS, shared_bytes>>>(data);
    cudaFree(data);
    if (kinds != expected) printf("expected '%s', got '%s'\n", expected, kinds.c_str());
    return kinds == expected;
}

int main() {
    sim_set_reporter(keep);
    return !(reports(rotate, THREADS * sizeof(int), "") &&
             reports(stray_at_both_ends, 0, "global-out-of-bounds global-out-of-bounds ") &&
             reports(rotate, THREADS, "shared-out-of-bounds ") &&
             notes.find("3 other lines of code go past") != std::string::npos);
}
