// Device printf: conversions, flags, widths and what it returns.
#include <cmath>
#include <cstdio>

__device__ char word[] = "global";

__global__ void formats(int n, double x) {
    char local[] = {'l', 'o', char('a' + n % 26), 0};
    printf("plain, 100%%\n");
    printf("%d %i %u %x %X %o %c\n", -n, n, -n, -n, 255 * n, n, 'A' + n);
    printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%#x] [%#o]\n", n, n, -n, n, n, n, n, n);
    printf("%hd %hu %ld %lu %lld %llx\n", short(-n), 70000 * n, -(long(n) << 40), -long(n),
           -(1ll << 62) - n, ~0ull - n);
    printf("%f %.0f %.10f %10.3f %-10.2f| %+f %lf\n", x, x, float(x), x, x, x, -x);
    printf("%e %.2E %g %G %g %#g %a %A\n", x, x, x, x * 1e-9, x * 1e20, 1.0 * n, x, x);
    printf("%f %f %e %g\n", x * INFINITY, -x * INFINITY, fabs(x * NAN), -0.0 * x);
    printf("%s [%8s] [%-8s] [%.3s] %s\n", "literal", word, word, word, local);
    printf("%s %p %p\n", n ? nullptr : word, (void *)size_t(n * 0x100), (void *)size_t(n - 7));
    printf("%c%lld%c%f%d\n", 'a', 1ll * n, 'b', x, n);
    printf("[%*d] [%-*d] [%.*f]\n", n, 1, n, 2, n, x);
    printf("returned %d\n", printf("no arguments, "));
    printf("returned %d\n", printf("%d %f %s, ", n, x, word));
}

__global__ void one_warp() {
    if (threadIdx.x % 8 == 0) printf("lane %u\n", threadIdx.x);
}

int main() {
    formats<<<1, 1>>>(7, 1234.56789);
    one_warp<<<1, 32>>>();
    printf("the host's line comes first: a kernel's output waits for a synchronisation\n");
    cudaDeviceSynchronize();
    printf("done\n");
}
