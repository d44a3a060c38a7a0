// attempt WHAT: tries one thing that a sandbox forbids, and exits 0 if it could.
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <unistd.h>

static void fill_memory(void) {
    enum { BYTES = 64 << 20 };
    volatile char *memory = malloc(BYTES);
    for (size_t i = 0; memory && i < BYTES; i += 4096) memory[i] = 1;
    sleep(60);
    free((char *)memory);
}

int main(int argc, char **argv) {
    const char *what = argc == 2 ? argv[1] : "";
    if (!strcmp(what, "internet")) return socket(AF_INET, SOCK_STREAM, 0) < 0;
    if (!strcmp(what, "local-socket")) return socket(AF_UNIX, SOCK_STREAM, 0) < 0;
    if (!strcmp(what, "trace")) return ptrace(PTRACE_TRACEME, 0, NULL, NULL) < 0;
    if (!strcmp(what, "namespace")) return unshare(CLONE_NEWUSER) < 0;
    if (!strcmp(what, "session")) return setsid() < 0;
    if (!strcmp(what, "memory")) fill_memory();
    return EXIT_SUCCESS;
}
