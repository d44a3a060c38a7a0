// The plot that `bench` writes, as SVG: a row for each piece of work, and on it a mark for each
// contender at its speed as a multiple of a copy's. The axis is logarithmic, so that a CPU core and
// a GPU both fit.
#include "bench.h"

#include "fail.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 960, LEFT = 290, RIGHT = 30, TOP = 84, BOTTOM = 50, ROW = 20 };

// The marks differ in shape as well as in colour. The copy is the line at 1.
static const struct {
    const char *colour, *outline;
} marks[CONTENDERS] = {
    [STAGE] = {"#d55e00", "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"},
    [CUB] = {"#0072b2", "m-4.5-4.5h9v9h-9z"},
    [THRUST] = {"#56b4e9", "m0-6l6 6l-6 6l-6-6z"},
    [CPU] = {"#777777", "m0-5l5 9h-10z"},
};

typedef struct {
    FILE *out;
    int rows;
    int least, most;  // the axis, in powers of two
} Plot;

static const char *escaped(const char *words) {
    return text_replace(text_replace(words, "&", "&amp;"), "<", "&lt;");
}

// In powers of two; NAN if the contender was not timed.
static double speed(json_t *work, int contender) {
    const double time = work_time(work, contender, "median"),
                 copy = work_time(work, COPY, "median");
    return time > 0 && copy > 0 ? log2(copy / time) : NAN;
}

static double x_of(const Plot *plot, double power) {
    return LEFT + (WIDTH - LEFT - RIGHT) * (power - plot->least) / (plot->most - plot->least);
}

static Plot fit(json_t *stages) {
    Plot plot = {.least = -1, .most = 1};
    for (size_t s = 0; s < json_array_size(stages); s++) {
        json_t *works = json_object_get(json_array_get(stages, s), "works");
        if (json_array_size(works)) plot.rows += 1 + (int)json_array_size(works);
        for (size_t i = 0; i < json_array_size(works); i++)
            for (int c = 0; c < CONTENDERS; c++) {
                const double power = speed(json_array_get(works, i), c);
                plot.least = (int)fmin(plot.least, floor(power));  // fmin passes over a NAN
                plot.most = (int)fmax(plot.most, ceil(power));
            }
    }
    return plot;
}

static void draw_text(const Plot *plot, double x, int y, const char *style, const char *words) {
    fprintf(plot->out, "<text x='%.1f' y='%d' %s>%s</text>\n", x, y + 4, style, escaped(words));
}

static void draw_mark(const Plot *plot, int contender, double x, int y, const char *tip) {
    fprintf(plot->out, "<path d='M%.1f %d%s' fill='%s'><title>%s</title></path>\n", x, y,
            marks[contender].outline, marks[contender].colour, escaped(tip));
}

static void draw_frame(const Plot *plot, const char *title) {
    const int bottom = TOP + plot->rows * ROW;
    draw_text(plot, 12, 20, "font-size='15' font-weight='bold'", title);
    for (int c = 0, x = LEFT; c < CONTENDERS; c++) {
        if (!marks[c].colour) continue;
        draw_mark(plot, c, x, 50, contenders[c].label);
        draw_text(plot, x + 12, 50, "", contenders[c].label);
        x += 100;
    }
    for (int power = plot->least; power <= plot->most; power++) {
        const double x = x_of(plot, power);
        fprintf(plot->out, "<path d='M%.1f %dV%d' stroke='%s'/>\n", x, TOP - ROW / 2, bottom,
                power == 0 ? "#222" : "#e2e2e2");
        draw_text(plot, x, bottom + 12, "text-anchor='middle'",
                  text(power < 0 ? "1/%.0f" : "%.0f", exp2(abs(power))));
    }
    draw_text(plot, (LEFT + WIDTH - RIGHT) / 2.0, bottom + 32, "text-anchor='middle'",
              "speed, as a multiple of a device-to-device copy's (right is faster)");
}

static void draw_work(const Plot *plot, json_t *work, int y) {
    draw_text(plot, 24, y, "", result_text(work, "work"));
    draw_text(plot, LEFT - 12, y, "text-anchor='end'", work_items(work));
    fprintf(plot->out, "<path d='M%d %dH%d' stroke='#f0f0f0'/>\n", LEFT, y, WIDTH - RIGHT);
    for (int c = CONTENDERS - 1; c >= 0; c--)  // the stage last, and so on top
        if (marks[c].colour && !isnan(speed(work, c)))
            draw_mark(
                plot, c, x_of(plot, speed(work, c)), y,
                text("%s: %.1f microseconds", contenders[c].label, work_time(work, c, "median")));
}

bool write_plot(const char *path, const char *title, json_t *stages) {
    Plot plot = fit(stages);
    if (!plot.rows) return false;
    char *bytes = NULL;
    size_t size = 0;
    plot.out = open_memstream(&bytes, &size);
    if (!plot.out) fail_system("draw", path);
    fprintf(plot.out,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' "
            "font-size='12'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
            WIDTH, TOP + plot.rows * ROW + BOTTOM);
    draw_frame(&plot, title);

    int y = TOP;
    for (size_t s = 0; s < json_array_size(stages); s++) {
        json_t *stage = json_array_get(stages, s), *works = json_object_get(stage, "works");
        if (!json_array_size(works)) continue;
        draw_text(&plot, 12, y, "font-weight='bold'", stage_heading(stage));
        y += ROW;
        for (size_t i = 0; i < json_array_size(works); i++, y += ROW)
            draw_work(&plot, json_array_get(works, i), y);
    }
    fputs("</svg>\n", plot.out);
    fclose(plot.out);
    file_write(path, bytes, size);
    free(bytes);
    return true;
}
