// A signal handler is told the line that it interrupted, though -g1 gives it lines of its own, and
// whether it came at a moment when asking is safe.
#include "scanlab_sim.h"

#include <signal.h>
#include <stdio.h>
#include <ucontext.h>

static SourceLine interrupted;
static volatile sig_atomic_t is_safe_in_library = true;

static void take_line(int number) {
    (void)number;
    interrupted = sim_interrupted_line();
}

static void take_moment(int number, siginfo_t *info, void *context) {
    (void)number, (void)info;
    is_safe_in_library = sim_can_find_lines(context);
}

int main(void) {
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = take_line}, NULL);
    const int expected = (raise(SIGUSR1), __LINE__);
    printf("interrupted line %d, expected %d\n", interrupted.line, expected);

    sigaction(SIGUSR2, &(struct sigaction){.sa_sigaction = take_moment, .sa_flags = SA_SIGINFO},
              NULL);
    raise(SIGUSR2);
    ucontext_t here;
    getcontext(&here);
    const bool is_safe_here = sim_can_find_lines(&here);
    printf("safe in the C library: %d, in our own code: %d\n", is_safe_in_library, is_safe_here);
    return interrupted.line != expected || is_safe_in_library || !is_safe_here;
}
