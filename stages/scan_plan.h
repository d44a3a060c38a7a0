// The contract of stage 6: a scan library that a plain C file can call.
// Define the three functions in 6-plans/plan.cu.
//
//     ScanConfig config = {.type = SCAN_FLOAT, .op = SCAN_ADD, .max_items = 4000000};
//     ScanPlan *plan;
//     scan_plan_create(&plan, &config);
//     scan_array(plan, out, in, 670000, stream);  // as often as you like
//     scan_plan_destroy(plan);
//
// Each function returns cudaErrorInvalidValue for the misuse that it lists, and has then changed
// and queued nothing. Otherwise it returns the first CUDA error that it meets.
//
// Arithmetic:
//   - Integer sums and products wrap around, signed ones too.
//   - The identity is 0 for add and 1 for multiply. For min it is the type's largest value and for
//     max its smallest: plus and minus infinity for float and double.
//   - Floating-point results are reproducible. The same call on the same input gives the same bits
//     every time, whatever the order in which blocks run and whatever the plan scanned before.
//   - Operands may be bracketed in any way that passes none through more than d = 256 + n / 128
//     operations. So, while no range of items overflows or underflows, a sum is within
//     d u / (1 - d u) times the sum of its items' magnitudes of the exact one, where u is 2^-24 for
//     float and 2^-53 for double. A product of k items has a relative error of at most
//     k u / (1 - k u). Min and max are exact.
//   - The sign of a zero result is unspecified, and so is the min or max of a NaN.
#ifndef SCANLAB_SCAN_PLAN_H
#define SCANLAB_SCAN_PLAN_H

#include <cuda_runtime_api.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SCAN_INT8,
    SCAN_UINT8,
    SCAN_INT16,
    SCAN_UINT16,
    SCAN_INT32,
    SCAN_UINT32,
    SCAN_INT64,
    SCAN_UINT64,
    SCAN_FLOAT,
    SCAN_DOUBLE,
    SCAN_TYPE_COUNT
} ScanType;

typedef enum { SCAN_ADD, SCAN_MULTIPLY, SCAN_MIN, SCAN_MAX, SCAN_OPERATOR_COUNT } ScanOperator;

// Forward, out[i] folds the items before in[i]. Backward, it folds those after.
typedef enum { SCAN_FORWARD, SCAN_BACKWARD, SCAN_DIRECTION_COUNT } ScanDirection;

// An inclusive scan folds in[i] itself as well.
typedef enum { SCAN_EXCLUSIVE, SCAN_INCLUSIVE, SCAN_KIND_COUNT } ScanKind;

#define SCAN_MAX_ITEMS ((size_t)1 << 38)

typedef struct {
    ScanType type;
    ScanOperator op;
    ScanDirection direction;
    ScanKind kind;
    size_t max_items;  // of any one scan; may be 0
} ScanConfig;

// A configuration and the device memory that its scans need. A plan belongs to the device that was
// current when it was made, and serves one scan at a time: queue its scans on one stream, or order
// them yourself. Separate plans share nothing, so their scans may run at once.
typedef struct ScanPlan ScanPlan;

// The size of one item of a valid type.
static inline size_t scan_item_bytes(ScanType type) {
    const size_t bytes[SCAN_TYPE_COUNT] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return bytes[type];
}

// Makes a plan, which keeps its own copy of *config and is ready for any stream on return, a
// non-blocking one too. After any failure *plan is NULL and nothing stays allocated.
//
// Misuse: `plan` or `config` is NULL; a field is outside its enum; max_items > SCAN_MAX_ITEMS.
cudaError_t scan_plan_create(ScanPlan **plan, const ScanConfig *config);

// Queues a scan of in[0..n) into out[0..n) on `stream`.
//
// `out` and `in` are device arrays of the plan's type, and may be the same array. Nothing outside
// them is read or written, and a separate `in` is left as it was. n may exceed 2^32. With n = 0
// the pointers are not looked at.
//
// The call does not allocate, wait for the device or copy to the host. So it can be captured in a
// CUDA graph, and every replay scans what `in` then holds, even with other scans in between.
//
// Misuse: `plan` is NULL; n > max_items; a pointer is NULL or no multiple of the item's size; the
// arrays overlap without being the same.
cudaError_t scan_array(ScanPlan *plan, void *out, const void *in, size_t n, cudaStream_t stream);

// Frees a plan whose scans have finished. NULL succeeds.
cudaError_t scan_plan_destroy(ScanPlan *plan);

#ifdef __cplusplus
}
#endif
#endif
