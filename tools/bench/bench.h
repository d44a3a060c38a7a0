// The parts of `scanlab bench`. The CUDA program that does the timing is in the kit's bench/.
//
// A stage's result is JSON, as it goes into the report: {"stage", "title", "verdict"}, and either
// "works", the lines that the program printed, or "counts", from the simulator.
#ifndef SCANLAB_BENCH_H
#define SCANLAB_BENCH_H

#include "health/health.h"
#include "stage/outcome.h"

// Who is timed, by the program's names for them. The stage comes first.
typedef struct {
    const char *key, *label;
} Contender;

enum { STAGE, COPY, CUB, THRUST, CPU, CONTENDERS };
extern const Contender contenders[CONTENDERS];

// ---- build.c ----

// The stage's benchmark program for this GPU, or NULL and why not.
const char *bench_build(const Selection *selection, const Stage *stage, const Gpu *gpu,
                        Finding *failure);

// ---- measure.c ----

typedef struct {
    bool cold;
    long long most_items;
} Method;

// Adds each line that the program prints to `works`. False, and why, if it stopped early.
bool bench_measure(const char *program, Method method, json_t *works, Finding *failure);

// "median", "low" or "high", in microseconds; 0 if the contender was not timed.
double work_time(json_t *work, int contender, const char *statistic);
const char *work_items(json_t *work);  // "2^20" or "670,000"

// ---- table.c and plot.c ----

const char *stage_heading(json_t *stage);
void print_times(json_t *works);
void print_simulator_counts(json_t *stages);
bool write_plot(const char *path, const char *title, json_t *stages);  // false if nothing was timed

#endif
