// The class at a glance: how each stage went, the commonest findings, and what is left to the
// instructor.
#include "grade.h"

#include <string.h>

enum { SHOWN_KINDS = 10 };

static void add_stages(Words *lines, const Selection *selection, const Gradebook *gradebook) {
    words_add(lines, "",
              text("%-44s %6s %6s %6s %9s %7s", "", "full", "some", "none", "unjudged", "mean"));
    for (int i = 0; i < selection->stage_count; i++) {
        const Stage *stage = selection->stages[i];
        size_t full = 0, some = 0, none = 0, unjudged = 0;
        double sum = 0;
        for (size_t s = 0; s < gradebook->class->count; s++) {
            const StageMark *mark = &gradebook->marks[s].stages[i];
            ++*(!mark->is_judged   ? &unjudged
                : !mark->has_cause ? &full
                : mark->points > 0 ? &some
                                   : &none);
            if (mark->is_judged) sum += mark->points;
        }
        const size_t judged = full + some + none;
        words_add(lines,
                  text("Stage %d  %-35s %6zu %6zu %6zu %9zu %7s", stage->number, stage->title, full,
                       some, none, unjudged, judged ? text("%.1f", sum / (double)judged) : "-"));
    }
}

// A student counts once for a kind, in however many stages it was the first cause.
static void add_findings(Words *lines, const Selection *selection, const Gradebook *gradebook) {
    size_t students[FINDING_KINDS] = {0}, by_stage[FINDING_KINDS][MAX_STAGES] = {0};
    for (size_t s = 0; s < gradebook->class->count; s++) {
        bool has[FINDING_KINDS] = {0};
        for (int i = 0; i < selection->stage_count; i++) {
            const StageMark *mark = &gradebook->marks[s].stages[i];
            if (!mark->is_judged || !mark->has_cause) continue;
            students[mark->kind] += !has[mark->kind];
            by_stage[mark->kind][i]++;
            has[mark->kind] = true;
        }
    }
    for (int shown = 0; shown < SHOWN_KINDS; shown++) {
        FindingKind most = 0;
        for (FindingKind kind = 0; kind < FINDING_KINDS; kind++)
            if (students[kind] > students[most]) most = kind;
        if (students[most] == 0) return;
        Words stages = {0};
        for (int i = 0; i < selection->stage_count; i++)
            if (by_stage[most][i])
                words_add(&stages,
                          text("%zu in stage %d", by_stage[most][i], selection->stages[i]->number));
        if (shown == 0) words_add(lines, "", "Commonest findings, by students:");
        words_add(lines, text("%6zu  %-22s %s", students[most], finding_kind_name(most),
                              words_join(stages, ", ")));
        students[most] = 0;
    }
}

static void add_unjudged(Words *lines, const Grading *grading, const Gradebook *gradebook) {
    Words list = {0};
    for (size_t s = 0; s < gradebook->class->count; s++) {
        const Marks *marks = &gradebook->marks[s];
        for (int i = 0; i < grading->selection.stage_count; i++) {
            const Stage *stage = grading->selection.stages[i];
            if (marks->stages[i].is_judged) continue;
            words_add(&list, text("  %s, stage %d: %s [%s]", marks->student->name, stage->number,
                                  stage_obstacle(grading, marks->student->name, stage),
                                  finding_kind_name(marks->stages[i].kind)));
        }
    }
    if (list.count) words_add(lines, "", "Could not judge; these marks are left empty:");
    words_extend(lines, list);
}

// They earn 0, but may only have handed in the wrong file.
static void add_sourceless(Words *lines, const Gradebook *gradebook) {
    Words names = {0};
    for (size_t s = 0; s < gradebook->class->count; s++)
        if (gradebook->marks[s].lacks_source && gradebook->marks[s].is_judged)
            words_add(&names, gradebook->marks[s].student->name);
    if (names.count) words_add(lines, "", text("No source code from: %s", words_join(names, "; ")));
}

void summary_write(const Grading *grading, const Gradebook *gradebook, Words remarks) {
    const size_t count = gradebook->class->count;
    Words lines = WORDS(
        text("%zu %s, out of %s points, with seed %llu", count, count == 1 ? "student" : "students",
             points_text(true, gradebook->out_of), (unsigned long long)grading->seed));
    add_stages(&lines, &grading->selection, gradebook);
    add_findings(&lines, &grading->selection, gradebook);
    add_unjudged(&lines, grading, gradebook);
    add_sourceless(&lines, gradebook);
    if (gradebook->class->ignored.count)
        words_add(&lines, "",
                  text("Nobody's submission: %s", words_join(gradebook->class->ignored, ", ")));
    if (remarks.count) words_add(&lines, "");
    words_extend(&lines, remarks);
    const char *summary = text("%s\n", words_join(lines, "\n"));
    file_write(path_join(grading->folder, "summary.txt"), summary, strlen(summary));
    fputs(summary, stdout);
}
