// AddressSanitizer's options for the kit's own tests. docs/install.md has the command.
//
// Leak detection needs ptrace, which the sandbox forbids, and the stage tests keep stages.json in
// memory until they exit. The simulator handles crashes and failed allocations itself.
__attribute__((weak, visibility("default"))) const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:"
           "allocator_may_return_null=1";
}
