// Calls the scan library from plain C.
#include <scan_plan.h>
#include <stdio.h>

int main(void) {
    int items[] = {3, 1, 7, 0};
    void *device = NULL;
    ScanPlan *plan = NULL;
    const ScanConfig config = {.type = SCAN_INT32, .op = SCAN_ADD, .max_items = 4};
    if (cudaMalloc(&device, sizeof items) ||
        cudaMemcpy(device, items, sizeof items, cudaMemcpyHostToDevice) ||
        scan_plan_create(&plan, &config) || scan_array(plan, device, device, 4, NULL) ||
        cudaMemcpy(items, device, sizeof items, cudaMemcpyDeviceToHost))
        return 1;
    printf("%d %d %d %d\n", items[0], items[1], items[2], items[3]);
    return scan_plan_destroy(plan) || cudaFree(device);
}
