// Turns AddressSanitizer's leak detection off, in the sandbox too, which passes on no environment.
// It needs ptrace, which is forbidden there. docs/install.md has the command that includes this.
__attribute__((weak, visibility("default"))) const char *__asan_default_options(void) {
    return "detect_leaks=0";
}
