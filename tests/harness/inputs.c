// The inputs of trials. Each depends on the seed, the pattern and n alone.
#include "record.h"

#include <limits.h>

static const struct {
    const char *name, *description;
} patterns[] = {
    [PATTERN_ONES] = {"ones", "all ones"},
    [PATTERN_ONE_HOT] = {"one-hot", "a single 1 among zeros"},
    [PATTERN_RAMP] = {"ramp", "1, 2, 3, ..."},
    [PATTERN_RANDOM] = {"random", "random items of both signs"},
    [PATTERN_LARGE] = {"large", "large random items"},
    [PATTERN_GIVEN] = {"given", "your own input"},
};

const char *pattern_name(Pattern pattern) { return patterns[pattern].name; }
const char *pattern_description(Pattern pattern) { return patterns[pattern].description; }

// SplitMix64's output function.
static uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

uint64_t random_at(uint64_t index) {
    return mix(mix(session.workspace.seed) + (index + 1) * 0x9e3779b97f4a7c15);
}

static int random_below(uint64_t index, int bound) {
    return (int)((random_at(index) >> 32) * (uint64_t)bound >> 32);
}

// No item is larger than `most`.
static int item(const Trial *trial, size_t i, int most) {
    const int small = most < 99 ? most : 99;
    switch (trial->pattern) {
    case PATTERN_ONES: return 1;
    case PATTERN_ONE_HOT: return i == trial->n / 3;
    case PATTERN_RAMP: return (int)(i % (size_t)most) + 1;
    case PATTERN_RANDOM: return random_below(i, 2 * small + 1) - small;
    case PATTERN_LARGE: return most - random_below(i, most / 2 + 1);
    case PATTERN_GIVEN: break;
    }
    return session.given_input[i];
}

int *trial_input(const Trial *trial) {
    int *input = text_allocate(trial->n * sizeof(int));
    const int most = (int)(INT_MAX / (trial->n ? trial->n : 1));
    for (size_t i = 0; i < trial->n; i++) input[i] = item(trial, i, most);
    return input;
}
