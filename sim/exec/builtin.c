// The functions that the driver gives to kernels: printf, assert, malloc and free.
#include "check/check.h"
#include "exec/exec.h"
#include "exec/scalar.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STRING = 4096, MOST_PRINTED = 8 << 20, MOST_HELD = 1 << 20 };

// As on a GPU, what kernels print is held until the host waits for them.
static FILE *held;
static char *held_text;
static size_t held_bytes;

bool flush_kernel_output(void) {
    if (!held) return false;
    fclose(held);
    fwrite(held_text, 1, held_bytes, stdout);
    free(held_text);
    held = NULL;
    return true;
}

typedef struct {
    Warp *warp;
    unsigned lane;
    uint64_t next;  // the address of printf's next argument
} Caller;

// Arguments and then results are the rows after the caller's frame.
static Operand outgoing(const Warp *warp, unsigned index) {
    return register_operand(warp->context->function->frame_rows + index);
}

static uint64_t argument(const Caller *caller, unsigned index) {
    const Warp *warp = caller->warp;
    return join_halves(row(warp, outgoing(warp, index))->lane[caller->lane],
                       row(warp, outgoing(warp, index + 1))->lane[caller->lane]);
}

static void set_result(const Caller *caller, unsigned index, uint32_t value) {
    row(caller->warp, outgoing(caller->warp, index))->lane[caller->lane] = value;
    mark_written(caller->warp, outgoing(caller->warp, index), lane_bit(caller->lane));
}

static void read_string(const Caller *caller, uint64_t address, char *text, size_t size) {
    size_t length = 0;
    for (uint8_t byte; length + 1 < size &&
                       peek_byte(caller->warp, caller->lane, address + length, &byte) && byte;)
        text[length++] = (char)byte;
    text[length] = '\0';
}

static uint64_t take_value(Caller *caller, unsigned bytes) {
    caller->next = ROUND_UP(caller->next, bytes);
    uint64_t value = 0;
    for (unsigned i = 0; i < bytes; i++) {
        uint8_t byte = 0;
        peek_byte(caller->warp, caller->lane, caller->next++, &byte);
        value |= (uint64_t)byte << 8 * i;
    }
    return value;
}

// Prints one conversion through the host's printf, and returns the format after it.
static const char *print_conversion(Caller *caller, const char *format, int *arguments) {
    Text spec = {"%"};
    const char *c = format + 1;
    for (; *c && strchr("#0- +123456789.*", *c); c++) {
        *arguments += *c == '*';
        spec = *c == '*' ? text_of("%s%d", spec.text, (int)take_value(caller, 4))
                         : text_of("%s%c", spec.text, *c);
    }
    const int letters = (int)strspn(c, "hlLzjt");
    const bool is_long = letters > 0 && *c != 'h';
    const char kind = c[letters];
    const Text plain = text_of("%s%c", spec.text, kind);
    const bool has_star_precision =
        memmem(format, (size_t)(c - format), ".*", 2);  // a GPU has none
    if (!kind || !strchr("diouxXcfFeEgGaAsp", kind) || has_star_precision) {
        if (kind == '%')
            fputc('%', held);
        else
            fwrite(format, 1, (size_t)(c + letters - format) + (kind != 0), held);
        return c + letters + (kind != 0);
    }
    ++*arguments;
    if (strchr("fFeEgGaA", kind)) {
        fprintf(held, plain.text, double_of(take_value(caller, 8)));
    } else if (kind == 's') {
        char text[MOST_STRING] = "(null)";
        const uint64_t address = take_value(caller, 8);
        if (address) read_string(caller, address, text, sizeof text);
        fprintf(held, plain.text, text);
    } else if (kind == 'p') {
        fprintf(held, plain.text, (const char *)(uintptr_t)take_value(caller, 8));
    } else if (is_long && kind != 'c') {
        fprintf(held, text_of("%sll%c", spec.text, kind).text, (long long)take_value(caller, 8));
    } else {
        fprintf(held,
                text_of("%s%.*s%c", spec.text, kind == 'c' ? 0 : MIN(letters, 2), c, kind).text,
                (int)take_value(caller, 4));
    }
    return c + letters + 1;
}

// The hardware's buffer for one launch's output is bounded too.
static void print(Caller *caller) {
    Launch *launch = caller->warp->block->launch;
    char format[MOST_STRING];
    read_string(caller, argument(caller, 0), format, sizeof format);
    caller->next = argument(caller, 2);
    int arguments = 0;
    if (held && ftell(held) > MOST_HELD) flush_kernel_output();
    if (!held) held = open_memstream(&held_text, &held_bytes);
    if (!held) out_of_memory();
    launch->printed_bytes += strlen(format);
    for (const char *c = format; *c && launch->printed_bytes < MOST_PRINTED;) {
        if (*c == '%')
            c = print_conversion(caller, c, &arguments);
        else
            fputc(*c++, held);
    }
    set_result(caller, 4, (uint32_t)arguments);
}

static void fail_assertion(const Caller *caller, const SourceLine *where) {
    Text condition;
    read_string(caller, argument(caller, 0), condition.text, sizeof condition.text);
    Finding finding = finding_new(KIND_ASSERTION, where, "%s fails the assertion `%s`",
                                  thread_name(caller->warp, caller->lane).text, condition.text);
    note_block(&finding, caller->warp->block);
    halt_with(caller->warp, &finding, cudaErrorAssert);
}

static void allocate_in_kernel(const Caller *caller, LineId line) {
    const uint64_t bytes = argument(caller, 0);
    const size_t limit = caller->warp->block->launch->heap_limit;
    const bool fits = bytes <= limit && heap_bytes_of(KERNEL_HEAP) <= limit - bytes;
    Allocation *allocation = fits ? heap_allocate(KERNEL_HEAP, bytes, NULL) : NULL;
    if (!allocation && fits) halt_too_large(caller->warp, line, "holds more allocations");
    caller->warp->block->worker->last_allocation = NULL;
    const uint64_t address = allocation ? allocation->region.base : 0;
    set_result(caller, 2, (uint32_t)address);
    set_result(caller, 3, (uint32_t)(address >> 32));
}

static void free_in_kernel(const Caller *caller, LineId line) {
    const uint64_t address = argument(caller, 0);
    Allocation *allocation = heap_nearest(address);
    if (allocation && allocation->kind == KERNEL_HEAP && !allocation->freed &&
        allocation->region.base == address) {
        heap_free(allocation);
    } else if (address) {
        const SourceLine where = place_of(caller->warp->block->launch, line);
        const Finding finding =
            finding_new(KIND_INVALID_FREE, &where,
                        "%s frees memory that is not from a kernel's malloc, or twice",
                        thread_name(caller->warp, caller->lane).text);
        halt_with(caller->warp, &finding, cudaErrorIllegalAddress);
    }
}

void run_builtin(Warp *warp, const Instruction *in) {
    Launch *launch = warp->block->launch;
    if (abandon(warp->block->worker)) return;
    launch->needs_one_core = true;
    const LineId line = line_in(warp->context, in);
    FOR_LANES(lane, warp->active) {
        Caller caller = {.warp = warp, .lane = lane};
        if (is_halted(launch)) return;
        warp->block->steps += 100;
        switch ((Builtin)in->immediate) {
        case BUILTIN_PRINTF: print(&caller); break;
        case BUILTIN_MALLOC: allocate_in_kernel(&caller, line); break;
        case BUILTIN_FREE: free_in_kernel(&caller, line); break;
        case BUILTIN_ASSERT: {
            const SourceLine where = place_of(launch, line);
            fail_assertion(&caller, &where);
            break;
        }
        }
    }
}
