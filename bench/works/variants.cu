// Another direction and another operator.
#include "scans.cuh"

static const WorkList list({scan_work<int, Plus, SCAN_BACKWARD>("int32, backward", 200000033),
                            scan_work<int, Largest>("int32, max", two_to(28)),
                            scan_work<uint8_t, Largest>("uint8, max", two_to(28))});
