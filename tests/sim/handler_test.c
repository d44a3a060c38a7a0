// A signal handler is told the line that it interrupted, though -g1 gives it lines of its own, and
// whether it came at a moment when asking is safe.
#include "scanlab_sim.h"

#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

static SourceLine interrupted;
static volatile sig_atomic_t has_come, was_safe;

static void take_line(int number) {
    (void)number;
    interrupted = sim_interrupted_line();
}

static void take_moment(int number, siginfo_t *info, void *context) {
    (void)number, (void)info;
    was_safe = sim_can_find_lines(context);
    has_come = true;
}

int main(void) {
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = take_line}, NULL);
    const int expected = (raise(SIGUSR1), __LINE__);
    printf("interrupted line %d, expected %d\n", interrupted.line, expected);

    sigaction(SIGVTALRM, &(struct sigaction){.sa_sigaction = take_moment, .sa_flags = SA_SIGINFO},
              NULL);
    raise(SIGVTALRM);
    const bool is_safe_in_library = was_safe;
    has_come = false;
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 20000}, NULL);
    while (!has_come) continue;
    printf("safe in the C library: %d, in a loop of our own: %d\n", is_safe_in_library, was_safe);
    return interrupted.line != expected || is_safe_in_library || !was_safe;
}
