// How much room a host pointer has, if it is to a local variable.
#include "runtime/runtime.h"

#include <unwind.h>

typedef struct {
    uintptr_t pointer, frame_end;
} Search;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *argument) {
    Search *search = argument;
    search->frame_end = _Unwind_GetCFA(frame);
    return search->frame_end > search->pointer ? _URC_END_OF_STACK : _URC_NO_REASON;
}

size_t room_on_host_stack(const void *pointer) {
    Search search = {(uintptr_t)pointer, 0};
    if (search.pointer < (uintptr_t)__builtin_frame_address(0)) return SIZE_MAX;
    _Unwind_Backtrace(visit_frame, &search);
    return search.frame_end > search.pointer ? search.frame_end - search.pointer : SIZE_MAX;
}
