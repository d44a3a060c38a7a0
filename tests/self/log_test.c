// Reading what nvcc and compute-sanitizer print. The samples are in those tools' own formats.
#include "self_test.h"

#include "nvcc_log.h"
#include "sanitizer_log.h"
#include "workspace.h"

#include <string.h>

typedef struct {
    const char *log;
    FindingKind kind;
    const char *file;
    int line;
    const char *help;
} Sample;

static const Sample compiles[] = {
    {"/a (1)/s.cu(3): warning #177-D: variable \"x\" was declared but never referenced\n"
     "  int x; // b.cu(9): error: quoted\n"
     "/a (1)/s.cu(7): error: identifier \"cudaThreadSynchronize\" is undefined\n",
     KIND_COMPILE_ERROR, "/a (1)/s.cu", 7, "cudaDeviceSynchronize"},
    {"s.cu(2): error: identifier \"__shfl_up\" is undefined\n", KIND_COMPILE_ERROR, "s.cu", 2,
     "__shfl_up_sync"},
    {"/x/s.cu:2:10: fatal error: cutil.h: No such file or directory\n", KIND_COMPILE_ERROR,
     "/x/s.cu", 2, "cuda_check.h"},
    {"/usr/bin/ld: s.o: in function `f':\n/x/s.cu:3: undefined reference to `cudaCheck(int)'\n",
     KIND_COMPILE_ERROR, "/x/s.cu", 3, ""},
    {"/usr/bin/ld: /x/s.cu:4: undefined reference to `cudaGraphicsMapResources'\n",
     KIND_NOT_SIMULATED, "/x/s.cu", 4, ""},
};

static void expect(const Finding *finding, const Sample *sample) {
    ck_assert_str_eq(finding_kind_name(finding->kind), finding_kind_name(sample->kind));
    ck_assert_str_eq(finding->where.file, sample->file);
    ck_assert_int_eq(finding->where.line, sample->line);
    ck_assert_ptr_nonnull(strstr(finding->help, sample->help));
}

START_TEST(the_first_compile_error_is_found) {
    Finding finding;
    ck_assert(nvcc_log_finding(compiles[_i].log, &finding));
    expect(&finding, &compiles[_i]);
}
END_TEST

START_TEST(a_toolchain_failure_blames_no_code) {
    Finding finding;
    ck_assert(
        !nvcc_log_finding("nvcc fatal   : Unsupported gpu architecture 'compute_90'\n", &finding));
    ck_assert(!nvcc_log_finding("Killed\n", &finding));
}
END_TEST

#define START "========= COMPUTE-SANITIZER\n"

static const Sample reports[] = {
    {START "========= Invalid __shared__ write of size 4 bytes\n"
           "=========     at scan_block(int *, const int *, int, int)+0x1a0 in scan.cu:13\n"
           "=========     by thread (128,0,0) in block (0,0,0)\n"
           "=========     Access to 0x800 is out of bounds\n"
           "=========     Saved host backtrace up to driver entry point at kernel launch time\n"
           "=========         Host Frame: scan_exclusive in scan.cu:48 [0x1500] in gpu.so\n",
     KIND_SHARED_OUT_OF_BOUNDS, "scan.cu", 13, "given in bytes"},
    {START
     "========= Error: Device not supported. Please refer to the \"Supported Devices\" section\n",
     KIND_BROKEN_SETUP, "", 0, ""},
};

START_TEST(a_sanitizer_error_is_mapped) {
    const char *log = text("%s=========\n========= ERROR SUMMARY: 1 error\n", reports[_i].log);
    Finding finding;
    ck_assert(sanitizer_next_finding(&log, WORDS("scan.cu"), &finding));
    expect(&finding, &reports[_i]);
    ck_assert(!sanitizer_next_finding(&log, WORDS("scan.cu"), &finding));
}
END_TEST

START_TEST(a_clean_report_has_no_finding) {
    const char *log = START "========= LEAK SUMMARY: 0 bytes leaked in 0 allocations\n"
                            "========= ERROR SUMMARY: 0 errors\n";
    Finding finding;
    ck_assert(!sanitizer_next_finding(&log, WORDS("scan.cu"), &finding));
}
END_TEST

TCase *log_tests(void) {
    TCase *tests = tcase_create("logs");
    tcase_add_loop_test(tests, the_first_compile_error_is_found, 0, LENGTH(compiles));
    tcase_add_test(tests, a_toolchain_failure_blames_no_code);
    tcase_add_loop_test(tests, a_sanitizer_error_is_mapped, 0, LENGTH(reports));
    tcase_add_test(tests, a_clean_report_has_no_finding);
    return tests;
}
