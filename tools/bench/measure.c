// Runs a benchmark program, and reads what it prints.
#include "bench.h"

#include "process.h"

#include <string.h>

enum { TIME_LIMIT_SECONDS = 900 };

const Contender contenders[CONTENDERS] = {
    [STAGE] = {"stage", "stage"},    [COPY] = {"copy", "copy"},     [CUB] = {"cub", "CUB"},
    [THRUST] = {"thrust", "Thrust"}, [CPU] = {"cpu", "1 CPU core"},
};

double work_time(json_t *work, int contender, const char *statistic) {
    json_t *times =
        json_object_get(json_object_get(work, "microseconds"), contenders[contender].key);
    return json_number_value(json_object_get(times, statistic));
}

const char *work_items(json_t *work) {
    const json_int_t n = json_integer_value(json_object_get(work, "items"));
    for (int power = 10; power < 62; power++)
        if (n == (json_int_t)1 << power) return text("2^%d", power);
    return text_figure((double)n);
}

// From the line with which the program names a wrong output or a CUDA error.
static Finding fault_in(json_t *line) {
    const char *who = result_text(line, "faulty"), *error = result_text(line, "error");
    const char *what = text("%s at %s items", result_text(line, "work"), work_items(line));
    if (!text_equal(who, contenders[STAGE].key))
        return finding_new(KIND_BROKEN_SETUP, NULL, "%s fails on %s: %s", who, what,
                           error[0] ? error : "its output is wrong");
    if (text_equal(error, "cudaErrorNotYetImplemented"))
        return finding_new(KIND_NOT_STARTED, NULL, "this stage still returns SCAN_NOT_STARTED");
    if (error[0]) return finding_new(KIND_CRASH, NULL, "%s ends with %s", what, error);
    return finding_new(KIND_WRONG_RESULT, NULL, "%s is wrong at item %s, so it is not timed", what,
                       text_figure(json_number_value(json_object_get(line, "wrong_at"))));
}

static Finding sudden_end(const Outcome *ran, const char *last_words) {
    if (ran->timed_out)
        return finding_new(KIND_TIMEOUT, NULL, "the benchmark did not end in %d minutes",
                           TIME_LIMIT_SECONDS / 60);
    Finding finding = finding_new(KIND_CRASH, NULL, "the benchmark ended with %s",
                                  ran->signal ? strsignal(ran->signal) : "an error");
    if (last_words) finding_note(&finding, NULL, "%s", last_words);
    return finding;
}

bool bench_measure(const char *program, Method method, json_t *works, Finding *failure) {
    const Outcome ran = command_run(&(Command){
        .argv = WORDS(program, method.cold ? "cold" : "warm", text("%lld", method.most_items)),
        .time_limit = TIME_LIMIT_SECONDS});

    // A stage's own printf may come between the program's lines.
    const Words lines = words_split(ran.output, "\n");
    const char *last_words = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        json_t *line = json_loads(lines.items[i], 0, NULL);
        const bool faulty = json_object_get(line, "faulty");
        if (faulty)
            *failure = fault_in(line);
        else if (json_object_get(line, "work"))
            json_array_append(works, line);
        else
            last_words = lines.items[i];
        json_decref(line);
        if (faulty) return false;
    }
    if (ran.status != 0) *failure = sudden_end(&ran, last_words);
    return ran.status == 0;
}
