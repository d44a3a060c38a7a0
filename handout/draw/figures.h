// The handout's figures. Each runs the algorithm that it shows, on the chapters' one example.
#ifndef SCANLAB_FIGURES_H
#define SCANLAB_FIGURES_H

#include "svg.h"

enum { EXAMPLE_ITEMS = 16 };
extern const int example[EXAMPLE_ITEMS];

// The sum of example[first..end).
int example_sum(int first, int end);

// trees.c
void draw_tree(void);
void draw_up_sweep(void);
void draw_down_sweep(void);
void draw_doubling(void);
void draw_warp_scan(void);

// levels.c
void draw_tiles(void);
void draw_block_scan(void);
void draw_look_back(void);

// layouts.c
void draw_banks_plain(void);
void draw_banks_padded(void);
void draw_runs(void);
void draw_pitch(void);

// uses.c
void draw_heads(void);
void draw_summed_area(void);
void draw_compaction(void);
void draw_radix_pass(void);

#endif
