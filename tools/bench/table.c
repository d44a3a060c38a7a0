// The two tables that `bench` prints: times on a GPU, and counts on the simulator.
#include "bench.h"

#include <math.h>

static int stage_number(json_t *stage) {
    return (int)json_integer_value(json_object_get(stage, "stage"));
}

const char *stage_heading(json_t *stage) {
    return text("Stage %d: %s", stage_number(stage), result_text(stage, "title"));
}

static const char *microseconds(double time) {
    if (time == 0) return "-";
    return time < 100 ? text("%.1f", time) : text_figure(round(time));
}

// The stage's speed as a multiple of another contender's.
static const char *speed_against(json_t *work, int contender) {
    const double theirs = work_time(work, contender, "median");
    return theirs == 0 ? "-" : text("%.2f", theirs / work_time(work, STAGE, "median"));
}

// The widest interquartile range on the GPU, as a part of its median.
static double spread(json_t *work) {
    double widest = 0;
    for (int c = 0; c < CPU; c++) {
        const double median = work_time(work, c, "median");
        if (median > 0)
            widest =
                fmax(widest, (work_time(work, c, "high") - work_time(work, c, "low")) / median);
    }
    return widest;
}

void print_times(json_t *works) {
    if (!json_array_size(works)) return;
    printf("  %-27s %12s", "work", "items");
    for (int c = 0; c < CONTENDERS; c++) printf(" %*s", c == CPU ? 10 : 7, contenders[c].label);
    printf(" %6s %6s %6s\n", "spread", "x copy", "x CUB");

    for (size_t i = 0; i < json_array_size(works); i++) {
        json_t *work = json_array_get(works, i);
        printf("  %-27s %12s", result_text(work, "work"), work_items(work));
        if (work_time(work, STAGE, "median") == 0) {
            printf("   %s\n", result_text(work, "skipped"));
            continue;
        }
        for (int c = 0; c < CONTENDERS; c++)
            printf(" %*s", c == CPU ? 10 : 7, microseconds(work_time(work, c, "median")));
        printf(" %5.0f%% %6s %6s\n", 100 * spread(work), speed_against(work, COPY),
               speed_against(work, CUB));
    }
}

static const char *count_name(json_t *count) {
    const char *label = result_text(count, "label"), *unit = result_text(count, "unit");
    return unit[0] ? text("%s (%s)", label, unit) : label;
}

// The field of the stage's count of that name, or of its first count if `name` is NULL.
static const char *count_figure(json_t *stage, const char *name, const char *field) {
    json_t *counts = json_object_get(stage, "counts");
    for (size_t i = 0; i < json_array_size(counts); i++) {
        json_t *count = json_array_get(counts, i);
        if (!name || text_equal(count_name(count), name))
            return text_figure(json_number_value(json_object_get(count, field)));
    }
    return "-";
}

static void print_count_row(json_t *stages, const char *heading, const char *name,
                            const char *field) {
    printf("%-44s", heading);
    for (size_t s = 0; s < json_array_size(stages); s++)
        printf(" %10s", count_figure(json_array_get(stages, s), name, field));
    putchar('\n');
}

// A column for each stage, and a row for each count that any of them has.
void print_simulator_counts(json_t *stages) {
    Words names = {0};
    for (size_t s = 0; s < json_array_size(stages); s++) {
        json_t *counts = json_object_get(json_array_get(stages, s), "counts");
        for (size_t i = 0; i < json_array_size(counts); i++) {
            const char *name = count_name(json_array_get(counts, i));
            if (!words_contain(names, name)) words_add(&names, name);
        }
    }
    if (!names.count) return;

    printf("\n%-44s", "");
    for (size_t s = 0; s < json_array_size(stages); s++)
        printf("    stage %d", stage_number(json_array_get(stages, s)));
    putchar('\n');
    print_count_row(stages, "items", NULL, "n");
    for (size_t i = 0; i < names.count; i++)
        print_count_row(stages, names.items[i], names.items[i], "value");
}
