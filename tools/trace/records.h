// What the recorder writes: a line of JSON for each thing that happened.
//
// Each line is written at once, so the file is whole however the program ends. Events follow the
// record of their launch. page/run.js reads them.
#ifndef SCANLAB_TRACE_RECORDS_H
#define SCANLAB_TRACE_RECORDS_H

#include "scanlab_sim.h"

// A barrier uses only the access's file and line.
typedef struct {
    bool is_barrier;
    SimAccess access;
    char array[64];  // the access's own name does not outlive the callback
} Event;

bool records_open(const char *path);

void record_launch(uint64_t index, const SimLaunch *launch);
void record_event(uint64_t block, const Event *event);
void record_fault(uint64_t block, const Finding *finding);

// "start" and "end" of a block; "cut": its events stop here; "gap": they resume after a cut;
// "wrong": the last one wrote the wrong item; "full": this block, and maybe others, were left out.
void record_mark(uint64_t block, const char *type);

#endif
