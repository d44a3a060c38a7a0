// Running other programs, never through a shell.
//
// No child outlives the command: an interrupt ends each, with all that it started, and then ends
// the command by the same signal.
#ifndef SCANLAB_PROCESS_H
#define SCANLAB_PROCESS_H

#include "text.h"

#include <sys/types.h>

typedef enum {
    STREAMS_CAPTURED,  // no input; output and errors, merged, become Outcome.output
    STREAMS_SHOWN,     // no input; output and errors are ours
    STREAMS_TERMINAL,  // all three are ours, and the child may read the terminal
} Streams;

typedef struct {
    Words argv;
    Words environment;   // "NAME=value" sets a variable, "NAME" removes it
    const char *folder;  // NULL for the current one
    Streams streams;
    double time_limit;      // in seconds; 0 for none
    void (*prepare)(void);  // if set, runs in the child just before the program
} Command;

typedef struct {
    int status;  // the exit status, or -1 after a signal
    int signal;
    bool timed_out;
    const char *output;  // "" unless captured
    double seconds;
} Outcome;

typedef struct {
    pid_t id;
    int capture;
    double started, time_limit;
} Process;

// A program that cannot be started is a broken set-up, and ends the command with status 3.
Process process_start(const Command *command);
Outcome process_wait(Process process);

// Waits for the first of several to end, and returns its index.
size_t process_wait_any(const Process *processes, size_t count, Outcome *outcome);

Outcome command_run(const Command *command);

// The full path of a program, looked up on PATH unless it holds a slash, or NULL.
const char *program_find(const char *name);

void handle_interrupts(void);
int core_count(void);  // those that we may run on, or SCANLAB_THREADS
double seconds_now(void);

#endif
