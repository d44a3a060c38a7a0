#include "base/host_line.h"

#include "base/alloc.h"
#include "base/source.h"
#include "base/table.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Table known_returns;
static LIST(SourceLine) known_lines;

// The first backtrace() loads a library, which a signal handler must not be the one to do.
__attribute__((constructor)) static void load_unwinder(void) { host_trace(); }

HostTrace host_trace(void) {
    HostTrace trace;
    trace.count = backtrace(trace.returns, COUNT_OF(trace.returns));
    return trace;
}

// addr2line prints `file:line` for the address, and then for each call that it was inlined into.
static SourceLine first_user_line(FILE *lines) {
    char text[PATH_MAX + 64];
    while (fgets(text, sizeof text, lines)) {
        char *colon = strrchr(text, ':');
        const int number = colon ? atoi(colon + 1) : 0;
        if (number <= 0) continue;
        *colon = '\0';
        if (text[0] != '?' && !is_library_file(text)) return source_line(text, number);
    }
    return (SourceLine){0};
}

static SourceLine look_up(const char *object, uintptr_t offset) {
    SourceLine line = {0};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return line;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    Text address = text_of("%#zx", (size_t)offset);
    char *argv[] = {access(ADDR2LINE, X_OK) == 0 ? ADDR2LINE : "addr2line",
                    "-i",
                    "-e",
                    (char *)object,
                    address.text,
                    NULL};
    pid_t child;
    const bool started = posix_spawnp(&child, argv[0], &actions, NULL, argv, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *lines = fdopen(ends[0], "r");
    if (lines) {
        line = first_user_line(lines);
        fclose(lines);
    }
    if (started) waitpid(child, NULL, 0);
    return line;
}

char *interrupted_instruction(const ucontext_t *context) {
#if defined(__x86_64__)
    return (char *)context->uc_mcontext.gregs[REG_RIP];
#else
    return (char *)context->uc_mcontext.pc;
#endif
}

// A sanitizer counts too: it stands in for backtrace() and malloc().
bool is_in_c_library(const char *address) {
    Dl_info found;
    return dladdr(address, &found) &&
           (strstr(found.dli_fname, "/libc.so") || strstr(found.dli_fname, "/libstdc++.so") ||
            strstr(found.dli_fname, "san.so"));
}

static SourceLine line_of_return(const char *address) {
    Dl_info found, own;
    struct link_map *object;
    if (!dladdr1(address, &found, (void **)&object, RTLD_DL_LINKMAP) ||
        !dladdr(&known_returns, &own) || found.dli_fbase == own.dli_fbase ||
        is_in_c_library(address))
        return (SourceLine){0};
    const Text program = text_of("/proc/%d/exe", (int)getpid());

    // One byte back is inside the call, where the return address may be on the next line.
    return look_up(object->l_name[0] ? object->l_name : program.text,
                   (uintptr_t)address - 1 - object->l_addr);
}

SourceLine host_line(const HostTrace *trace) {
    for (int i = 0; i < trace->count; i++) {
        const uint32_t index =
            table_intern(&known_returns, (uintptr_t)trace->returns[i], known_lines.count);
        if (index == known_lines.count) PUSH(known_lines, line_of_return(trace->returns[i]));
        if (known_lines.items[index].line) return known_lines.items[index];
    }
    return (SourceLine){0};
}

static uintptr_t object_of(const char *address) {
    Dl_info found;
    return dladdr(address, &found) ? (uintptr_t)found.dli_fbase : 0;
}

// A handler's frames end at the C library's or the kernel's frame that called it.
SourceLine host_line_beyond(const char *handler) {
    HostTrace trace = host_trace();
    int first = 0;
    while (first < trace.count && trace.returns[first] != handler) first++;
    while (first < trace.count && object_of(trace.returns[first]) == object_of(handler)) first++;
    trace.count -= first;
    memmove(trace.returns, trace.returns + first, (size_t)trace.count * sizeof *trace.returns);
    return host_line(&trace);
}
