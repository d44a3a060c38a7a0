// Types of 1 and 2 bytes, where the arithmetic for each byte moved is greatest.
#include "scans.cuh"

static const WorkList list({scan_work<uint8_t>("uint8", two_to(28)),
                            unaligned(scan_work<uint8_t>("uint8", two_to(28))),
                            scan_work<uint16_t>("uint16", two_to(28)),
                            unaligned(scan_work<uint16_t>("uint16", two_to(28)))});
