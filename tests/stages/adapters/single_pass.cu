// Instantiates stage 5's two functions.
#include "single_pass.cuh"

#include "test_operators.cuh"

size_t adapter_workspace_bytes(ItemType type, size_t max_items) {
    return scanlab_tests::with_test_operator(type, [&](auto op) {
        return scan_workspace_bytes<typename decltype(op)::Item>(max_items);
    });
}

cudaError_t adapter_scan(Variant variant, void *out, const void *in, size_t n, void *workspace,
                         size_t workspace_bytes, cudaStream_t stream) {
    return scanlab_tests::with_test_operator(variant.type, [&](auto op) {
        using T = typename decltype(op)::Item;
        return scan_single_pass((T *)out, (const T *)in, n, op,
                                ScanMode{variant.inclusive, variant.backward},
                                ScanWorkspace{workspace, workspace_bytes}, stream);
    });
}
