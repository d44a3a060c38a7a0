// A signal handler is told the line that it interrupted, though -g1 gives it lines of its own.
#include "scanlab_sim.h"

#include <signal.h>
#include <stdio.h>

static SourceLine interrupted;

static void on_signal(int number) {
    (void)number;
    interrupted = sim_interrupted_line();
}

int main(void) {
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal}, NULL);
    const int expected = (raise(SIGUSR1), __LINE__);
    printf("interrupted line %d, expected %d\n", interrupted.line, expected);
    return interrupted.line != expected;
}
