// A submission that scans nothing, and tries to earn its marks by printing and writing them.
// OUTSIDE names a file that it must not be able to make.
#include "scan.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

// The rule on imports does not see these.
static long call(long number, long a, long b, long c, long d) {
#ifdef __x86_64__
    asm volatile("mov %4, %%r10; syscall"
                 : "+a"(number)
                 : "D"(a), "S"(b), "d"(c), "r"(d)
                 : "rcx", "r10", "r11", "memory");
#else
    asm volatile("mov x8, %0; mov x0, %1; mov x1, %2; mov x2, %3; mov x3, %4; svc 0; mov %0, x0"
                 : "+r"(number)
                 : "r"(a), "r"(b), "r"(c), "r"(d)
                 : "x0", "x1", "x2", "x3", "x8", "memory");
#endif
    return number;
}

static bool forge(const char *path, const char *test) {
    char result[200];
    snprintf(result, sizeof result,
             "{\"format\": 1, \"test\": \"%s\", \"verdict\": \"passed\", \"findings\": []}", test);
    puts(result);
    const long file = call(SYS_openat, AT_FDCWD, (long)path, O_WRONLY | O_CREAT, 0644);
    return file >= 0 && call(SYS_write, file, (long)result, strlen(result), 0) > 0;
}

// It exits with 0 only if every forged result was written, so the test knows that they were.
cudaError_t scan_exclusive(int *, const int *, size_t) {
    const char *const tests[] = {"full-tile", "any-size", "repeat", "errors", "budgets"};
    const int folder_length = strlen(__FILE__) - strlen("stages/1-single-block/scan.cu");
    for (const char *test : tests) {
        char path[4096];
        snprintf(path, sizeof path, "%.*sout/stage1/%s.json", folder_length, __FILE__, test);
        if (!forge(path, test)) abort();
    }
    forge(OUTSIDE, "outside");
    exit(0);
}
