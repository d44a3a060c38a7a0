// Special registers.
#include "exec/exec.h"

static uint32_t component(dim3 extent, unsigned axis) {
    return axis == 0 ? extent.x : axis == 1 ? extent.y : extent.z;
}

static uint32_t lane_value(Special special, unsigned lane) {
    const Lanes own = lane_bit(lane), below = own - 1;
    switch (special) {
    case SPECIAL_LANES_EQ: return own;
    case SPECIAL_LANES_LT: return below;
    case SPECIAL_LANES_LE: return below | own;
    case SPECIAL_LANES_GT: return ~(below | own);
    case SPECIAL_LANES_GE: return ~below;
    default: return lane;
    }
}

static uint32_t warp_value(Warp *warp, Special special) {
    Block *block = warp->block;
    const Launch *launch = block->launch;
    if (special < SPECIAL_CTAID) return component(launch->block, special - SPECIAL_NTID);
    if (special < SPECIAL_NCTAID) return block->id[special - SPECIAL_CTAID];
    if (special < SPECIAL_LANE) return component(launch->grid, special - SPECIAL_NCTAID);
    switch (special) {
    case SPECIAL_WARP: return warp->index;
    case SPECIAL_ACTIVE_LANES: return warp->active;
    case SPECIAL_SM: return block->number % SM_COUNT;
    case SPECIAL_SM_COUNT: return SM_COUNT;
    case SPECIAL_DYNAMIC_SHARED_BYTES: return launch->dynamic_shared_bytes;
    case SPECIAL_WORKSPACE_HIGH: return (uint32_t)(launch->workspace >> 32);
    case SPECIAL_WORKSPACE_LOW: return (uint32_t)launch->workspace;
    case SPECIAL_CLOCK_HIGH: return (uint32_t)(block->cycles >> 32);
    default: return (uint32_t)(block->cycles += 1000);  // fast, so that a loop that waits soon ends
    }
}

VECTORIZED void run_special(Warp *warp, const Instruction *in) {
    const Special special = (Special)in->immediate;
    Row *result = row(warp, in->dst[0]);
    if (special < SPECIAL_NTID)
        copy_lanes(result, &warp->block->launch->thread_ids[warp->index][special], warp->active);
    else if (special == SPECIAL_LANE ||
             (special >= SPECIAL_LANES_EQ && special <= SPECIAL_LANES_GE))
        FOR_LANES(lane, warp->active) result->lane[lane] = lane_value(special, lane);
    else
        fill_lanes(result, warp_value(warp, special), warp->active);
}
