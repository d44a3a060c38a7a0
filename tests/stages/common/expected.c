// Scans on the host, one item after another and in long double.
//
// Each operation in floating point multiplies its exact result by some 1 + e, with |e| <= u. An
// item that passes through k of them is so multiplied by at most 1 + gamma(k), where gamma(k) is
// k u / (1 - k u). Hence, however it is bracketed, a sum is within gamma(depth) times the sum of
// its items' magnitudes, and a product of k items within gamma(k) of its own size. The contracts
// give the depth. The host's own rounding is allowed for in the same way.
#include "expected.h"

#include <float.h>
#include <math.h>
#include <string.h>

// `host_steps` were taken in long double, and one more rounds that result to the item's type.
static double relative_error(ItemType type, double steps, double host_steps) {
    const double u = (type == TYPE_FLOAT ? FLT_EPSILON : DBL_EPSILON) / 2;
    const double ku = (steps + 1) * u + host_steps * (double)LDBL_EPSILON / 2;
    return ku < 1 ? ku / (1 - ku) : INFINITY;
}

static void scan_row(const Scan *scan, size_t start, size_t length, Expected *expected) {
    const Variant *variant = &scan->variant;
    const double sum_error =
        relative_error(variant->type, 256 + (double)length / 128, (double)length);
    Value through = identity_of(variant);
    double magnitude = 0;
    for (size_t step = 0; step < length; step++) {
        const size_t i = start + (variant->backward ? length - 1 - step : step);
        const Value item = item_load(variant->type, scan->in, i), before = through;
        through = fold(variant, before, item);
        const Value result = variant->inclusive ? through : before;
        item_store(variant->type, expected->items, i, result);
        if (!expected->slack) continue;
        const double own = fabs((double)item.real), count = (double)step + 1;
        expected->slack[i] =
            variant->op == OP_MULTIPLY
                ? fabs((double)result.real) * relative_error(variant->type, count, count)
                : (magnitude + (variant->inclusive ? own : 0)) * sum_error;
        magnitude += own;
    }
}

static void sum_areas(const Scan *scan, Expected *expected) {
    const Variant *variant = &scan->variant;
    const size_t width = scan->width, rows = scan->n / width;
    const double error = relative_error(variant->type, 512 + (double)width / 128 + (double)rows,
                                        (double)(width + rows));
    Value *columns = text_allocate(width * sizeof(Value));
    double *magnitudes = text_allocate(width * sizeof(double));
    for (size_t start = 0; start < scan->n; start += width) {
        Value row = identity_of(variant);
        double magnitude = 0;
        for (size_t x = 0; x < width; x++) {
            const Value item = item_load(variant->type, scan->in, start + x);
            row = fold(variant, row, item);
            columns[x] = start == 0 ? row : fold(variant, columns[x], row);
            item_store(variant->type, expected->items, start + x, columns[x]);
            if (!expected->slack) continue;
            magnitude += fabs((double)item.real);
            magnitudes[x] += magnitude;
            expected->slack[start + x] = magnitudes[x] * error;
        }
    }
}

Expected expected_scan(const Scan *scan) {
    Expected expected = {text_allocate(scan->n * item_bytes(scan->variant.type)),
                         scan->is_exact ? NULL : text_allocate(scan->n * sizeof(double))};
    if (scan->variant.call == CALL_TABLE && scan->n > 0)
        sum_areas(scan, &expected);
    else
        for (size_t start = 0; start < scan->n; start += scan->width)
            scan_row(scan, start, scan->n - start < scan->width ? scan->n - start : scan->width,
                     &expected);
    return expected;
}

bool item_matches(ItemType type, const Expected *expected, const Byte *got, size_t i) {
    const size_t bytes = item_bytes(type);
    if (memcmp(expected->items + i * bytes, got + i * bytes, bytes) == 0) return true;
    if (!is_real(type) || item_is_poison(type, got, i)) return false;
    const long double right = item_load(type, expected->items, i).real;
    return fabsl(item_load(type, got, i).real - right) <=
           (expected->slack ? expected->slack[i] : 0);
}

size_t first_mismatch(const Scan *scan, const Expected *expected, const Byte *got) {
    const ItemType type = scan->variant.type;
    if (memcmp(expected->items, got, scan->n * item_bytes(type)) == 0) return scan->n;
    for (size_t step = 0; step < scan->n; step++) {
        const size_t i = scan->variant.backward ? scan->n - 1 - step : step;
        if (!item_matches(type, expected, got, i)) return i;
    }
    return scan->n;
}
