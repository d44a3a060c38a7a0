// draw-figures FOLDER: writes every figure of the handout there, as NAME.svg.
#include "fail.h"
#include "figures.h"
#include "files.h"

#include <string.h>

const int example[EXAMPLE_ITEMS] = {2, 5, 1, 4, 3, 0, 6, 2, 1, 7, 4, 2, 5, 4, 3, 1};

int example_sum(int first, int end) {
    int sum = 0;
    for (int i = first; i < end; i++) sum += example[i];
    return sum;
}

static const struct {
    const char *name;
    void (*draw)(void);
} figures[] = {
    {"tree", draw_tree},
    {"doubling", draw_doubling},
    {"up-sweep", draw_up_sweep},
    {"down-sweep", draw_down_sweep},
    {"tiles", draw_tiles},
    {"banks-plain", draw_banks_plain},
    {"banks-padded", draw_banks_padded},
    {"warp-scan", draw_warp_scan},
    {"block-scan", draw_block_scan},
    {"runs", draw_runs},
    {"look-back", draw_look_back},
    {"pitch", draw_pitch},
    {"heads", draw_heads},
    {"summed-area", draw_summed_area},
    {"compaction", draw_compaction},
    {"radix-pass", draw_radix_pass},
};

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: draw-figures FOLDER\n", stderr);
        return STATUS_USAGE;
    }
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        figures[i].draw();
        const char *svg = svg_end();
        file_write(text("%s/%s.svg", folder_make(argv[1]), figures[i].name), svg, strlen(svg));
    }
    return STATUS_PASSED;
}
