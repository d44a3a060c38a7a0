// Host code's own faults: crashes, device pointers, and results read before they are ready.
//
// Pinned or managed pages that unfinished work writes are closed to the host until it has waited
// for that work. So the missing cudaDeviceSynchronize is found although the work has in fact run.
// Likewise, one page that an unfinished copy reads is closed to writing.
#include "check/check.h"
#include "exec/exec.h"
#include "runtime/runtime.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SLACK_FILLER = 0xa5, MALLOC_HEADER_BYTES = 16 };

static bool handles_segv;

static const Record *pending(const Allocation *allocation, size_t offset, SimAction action) {
    const Shadow *shadow = &allocation->region.shadow;
    const size_t cell = offset >> shadow->shift;
    const Stamp stamps[] = {shadow->write[cell], shadow->other[0][cell], shadow->other[1][cell]};
    for (size_t s = 0; s < COUNT_OF(stamps); s++) {
        if (stamps[s] < log_floor()) continue;
        const Record *record = global_record(stamps[s]);
        if ((record->action == SIM_READ) == (action == SIM_READ) &&
            !comes_before(record->operation, host_clock()))
            return record;
    }
    return NULL;
}

static void protect(const Allocation *allocation, size_t from, size_t to, int access) {
    const size_t page = (size_t)getpagesize();
    mprotect(allocation->region.data + from / page * page, to - from / page * page, access);
}

static bool is_guarded(const Allocation *allocation) {
    return handles_segv && (allocation->guarded_to || allocation->has_upload) &&
           !allocation->freed && allocation->kind != REGISTERED_MEMORY;
}

void lift_host_guards(void) {
    FOR_EACH(each, *heap_on_host()) {
        const Allocation *a = *each;
        if (!is_guarded(a)) continue;
        if (a->guarded_to) protect(a, a->guarded_from, a->guarded_to, PROT_READ | PROT_WRITE);
        if (a->has_upload) protect(a, a->upload_page, a->upload_page + 1, PROT_READ | PROT_WRITE);
    }
}

// The page must be all the copy's own, or read() into the bytes beside it would fail.
void guard_upload(Allocation *allocation, size_t offset, size_t bytes) {
    const size_t page = (size_t)getpagesize(), start = ROUND_UP(offset, page), end = offset + bytes;
    if (allocation->has_upload || start >= end || MIN(start + page, allocation->region.size) > end)
        return;
    allocation->has_upload = true;
    allocation->upload_page = (uint32_t)start;
}

void place_host_guards(void) {
    FOR_EACH(each, *heap_on_host()) {
        Allocation *a = *each;
        if (!is_guarded(a)) continue;
        if (clock_covers_all(host_clock())) a->guarded_from = a->guarded_to;
        while (a->guarded_from < a->guarded_to && !pending(a, a->guarded_from, SIM_WRITE))
            a->guarded_from++;
        while (a->guarded_from < a->guarded_to && !pending(a, a->guarded_to - 1, SIM_WRITE))
            a->guarded_to--;
        if (a->guarded_from < a->guarded_to)
            protect(a, a->guarded_from, a->guarded_to, PROT_NONE);
        else
            a->guarded_from = a->guarded_to = 0;
        a->has_upload = a->has_upload && pending(a, a->upload_page, SIM_READ);
        if (a->has_upload && !a->guarded_to)
            protect(a, a->upload_page, a->upload_page + 1, PROT_READ);
    }
}

static void check_early_access(Allocation *allocation, size_t offset, const SourceLine *where) {
    const bool is_result = allocation->guarded_to;
    const Record *access = pending(allocation, offset, is_result ? SIM_WRITE : SIM_READ);
    protect(allocation, offset, offset + 1, PROT_READ | PROT_WRITE);
    if (!access || access->strength != PLAIN) return;
    const Operation *operation = logged_operation(access->operation);
    const SourceLine issued = host_line(&operation->trace);
    Finding finding =
        finding_new(KIND_GLOBAL_RACE, where, "the host %s %s while `%s` may still be %s it",
                    is_result ? "uses" : "changes", array_name(NULL, &allocation->region).text,
                    operation->name, is_result ? "writing" : "reading");
    finding_note(&finding, &issued, "this returns before its work is done");
    finding_help(&finding, "wait first, with cudaDeviceSynchronize() or cudaStreamSynchronize()");
    report(&finding);
    protect(allocation, 0, allocation->region.size, PROT_READ | PROT_WRITE);
}

static size_t slack_bytes(const Allocation *allocation) {
    const size_t size = allocation->region.size;
    return host_can_reach(allocation) ? ROUND_UP(size, (size_t)getpagesize()) - size : 0;
}

void fill_slack(const Allocation *allocation) {
    memset(allocation->region.data + allocation->region.size, SLACK_FILLER,
           slack_bytes(allocation));
}

void check_slack(const Allocation *allocation) {
    const uint8_t *slack = allocation->region.data + allocation->region.size;
    size_t overrun = slack_bytes(allocation);
    while (overrun && slack[overrun - 1] == SLACK_FILLER) overrun--;
    if (!overrun) return;
    const SourceLine where = host_line(&allocation->made_at);
    Finding finding =
        finding_new(KIND_GLOBAL_OUT_OF_BOUNDS, &where,
                    "host code has written %zu bytes past the end of %s, which has %u", overrun,
                    array_name(NULL, &allocation->region).text, allocation->region.size);
    finding_help(&finding, "check that this size is in bytes, and the bounds of the host's loops");
    report(&finding);
}

static Finding crash_finding(int signal, uint64_t address, const SourceLine *where) {
    const Allocation *allocation = signal == SIGSEGV ? heap_nearest(address) : NULL;
    if (is_running_kernel())
        return finding_new(KIND_BROKEN_SETUP, where, "the simulator failed in this launch: %s",
                           strsignal(signal));
    if (!allocation) {
        Finding finding =
            finding_new(KIND_CRASH, where, "host code crashes: %s", strsignal(signal));
        if (signal == SIGSEGV)
            finding_help(&finding, "check the host's pointers and sizes, and that recursion ends");
        if (signal == SIGFPE) finding_help(&finding, "look for a division by zero");
        return finding;
    }
    const Text name = array_name(NULL, &allocation->region);
    Finding finding;
    if (!host_can_reach(allocation)) {
        finding = finding_new(KIND_DEVICE_POINTER, where,
                              "host code uses %s, which is device memory", name.text);
        finding_help(&finding, "only kernels can follow a pointer from cudaMalloc: do this in a "
                               "kernel, or use cudaMemcpy or cudaMemset");
    } else if (allocation->freed) {
        finding = finding_new(KIND_USE_AFTER_FREE, where, "host code uses %s after it was freed",
                              name.text);
    } else {
        finding =
            finding_new(KIND_GLOBAL_OUT_OF_BOUNDS, where, "host code goes outside %s", name.text);
    }
    if (allocation->region.base - address - 1 < MALLOC_HEADER_BYTES)
        finding_note(&finding, NULL, "free() and delete do this: it needs %s",
                     allocation->kind == PINNED_MEMORY ? "cudaFreeHost" : "cudaFree");
    note_allocation(&finding, allocation);
    return finding;
}

// Every entry of a trace is taken for a return address, one past its instruction.
static SourceLine faulting_line(const ucontext_t *context) {
    char *const faulted = interrupted_instruction(context);
    HostTrace trace = host_trace();
    for (int i = 0; i < trace.count; i++)
        if (trace.returns[i] == faulted) trace.returns[i] = faulted + 1;
    return host_line(&trace);
}

static void on_fault(int number, siginfo_t *info, void *context) {
    LOCK;
    const uint64_t address = (uintptr_t)info->si_addr;
    const SourceLine where = faulting_line(context);
    Allocation *allocation = number == SIGSEGV ? heap_holding(address) : NULL;
    if (allocation && is_guarded(allocation)) {
        check_early_access(allocation, address - allocation->region.base, &where);
        return;
    }
    if (!is_running_kernel()) flush_kernel_output();
    const Finding finding = crash_finding(number, address, &where);
    if (!has_reported_error() || finding.kind != KIND_CRASH) report(&finding);
    exit_with_verdict();
    signal(number, SIG_DFL);
    raise(number);
}

// A handler of the program's own, or a sanitizer's, stays.
void watch_host_faults(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static char stack[1 << 19];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) != 0 || action.sa_handler != SIG_DFL) continue;
        action = (struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
        sigaction(signals[i], &action, NULL);
        handles_segv |= signals[i] == SIGSEGV;
    }
}
