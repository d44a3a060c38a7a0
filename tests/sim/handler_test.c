// A signal handler is told the line that it interrupted, even where its own lines are known too.
#include "scanlab_sim.h"

#include <signal.h>
#include <stdio.h>

static SourceLine own, interrupted;

static void on_signal(int number) {
    (void)number;
    own = sim_host_line();
    interrupted = sim_interrupted_line();
}

int main(void) {
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal}, NULL);
    const int expected = (raise(SIGUSR1), __LINE__);
    printf("own line %d, interrupted line %d, expected %d\n", own.line, interrupted.line, expected);
    return !(own.line > 0 && own.line != expected && interrupted.line == expected);
}
