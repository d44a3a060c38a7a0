// Works points out from stored verdicts, and writes them down.
#include "grade.h"

#include "sheet.h"

#include <string.h>

const char *points_text(bool is_judged, double points) {
    return is_judged ? text("%.10g", points) : "";
}

static json_t *points_json(bool is_judged, double points) {
    return is_judged ? json_real(points) : json_null();
}

// The caller owns its tests.
static StageOutcome outcome_in(json_t *record, const Stage *stage) {
    json_t *tests = json_object_get(record_stage(record, stage), "tests");
    if (tests) return stage_outcome(stage, json_incref(tests));
    Finding finding = finding_new(KIND_BROKEN_SETUP, NULL, "its grading did not finish");
    finding_help(&finding, "the same command again grades what is missing");
    return stage_outcome(stage, json_pack("[o]", result_unjudged("compile", &finding, "")));
}

// One test without a verdict leaves the stage's points unknown, even if another has failed.
static json_t *first_unjudged(const StageOutcome *outcome) {
    for (size_t i = 0; i < json_array_size(outcome->tests); i++)
        if (result_verdict(json_array_get(outcome->tests, i)) == VERDICT_UNJUDGED)
            return json_array_get(outcome->tests, i);
    return NULL;
}

static StageMark mark_of(const StageOutcome *outcome) {
    json_t *unjudged = first_unjudged(outcome);
    Finding finding = {0};
    const bool has_cause = result_finding(unjudged ? unjudged : outcome->cause, &finding);
    return (StageMark){!unjudged, outcome->points, has_cause, finding.kind};
}

const char *stage_obstacle(const Grading *grading, const char *student, const Stage *stage) {
    json_t *record = record_load(grading, student);
    const StageOutcome outcome = outcome_in(record, stage);
    Finding finding = {0};
    result_finding(first_unjudged(&outcome), &finding);
    json_decref(outcome.tests);
    json_decref(record);
    return name_printable(finding.message);
}

static json_t *tests_json(const StageOutcome *outcome, const StageMark *mark) {
    json_t *tests = json_array();
    const Stage *stage = outcome->stage;
    for (const StageTest *test = stage->tests; test < stage->tests + stage->test_count; test++) {
        if (!test->on_sim) continue;
        json_t *result = outcome_test(outcome, test->name);
        const Verdict verdict = result ? result_verdict(result) : VERDICT_SKIPPED;
        const bool is_known =
            mark->is_judged || verdict == VERDICT_PASSED || verdict == VERDICT_FAILED;
        json_array_append_new(
            tests, json_pack("{s:s, s:s, s:s, s:o, s:f}", "test", test->name, "title", test->title,
                             "verdict", verdict_name(verdict), "points",
                             points_json(is_known, verdict == VERDICT_PASSED ? test->points : 0),
                             "out_of", test->points));
    }
    return tests;
}

static json_t *stage_json(const StageOutcome *outcome, const StageMark *mark, const char *report) {
    const Stage *stage = outcome->stage;
    return json_pack("{s:i, s:s, s:s, s:o, s:f, s:o, s:o}", "stage", stage->number, "title",
                     stage->title, "verdict",
                     verdict_name(mark->is_judged ? outcome->verdict : VERDICT_UNJUDGED), "points",
                     points_json(mark->is_judged, mark->points), "out_of", stage_points(stage),
                     "report", json_text(report), "tests", tests_json(outcome, mark));
}

static double points_possible(const Selection *selection) {
    double points = 0;
    for (int i = 0; i < selection->stage_count; i++) points += stage_points(selection->stages[i]);
    return points;
}

static Marks marks_in(const Grading *grading, json_t *record) {
    Marks marks = {.is_judged = true,
                   .lacks_source = json_is_true(json_object_get(record, "lacks_source"))};
    for (int i = 0; i < grading->selection.stage_count; i++) {
        const StageOutcome outcome = outcome_in(record, grading->selection.stages[i]);
        marks.stages[i] = mark_of(&outcome);
        marks.is_judged &= marks.stages[i].is_judged;
        marks.total += marks.stages[i].points;
        json_decref(outcome.tests);
    }
    return marks;
}

static const char *standing(const Grading *grading, const char *student, const Marks *marks) {
    if (!marks->is_judged) return text("%s: could not judge", student);
    return text("%s: %s of %s points", student, points_text(true, marks->total),
                points_text(true, points_possible(&grading->selection)));
}

const char *student_standing(const Grading *grading, const char *student) {
    json_t *record = record_load(grading, student);
    const Marks marks = marks_in(grading, record);
    json_decref(record);
    return standing(grading, student, &marks);
}

// Writes the student's report, and returns their part of grades.json.
static json_t *report_student(const Grading *grading, json_t *record, const Marks *marks) {
    const char *name = marks->student->name;
    Words report = WORDS(text("%s\n", standing(grading, name, marks)));
    json_t *notes = json_object_get(record, "notes"), *stages = json_array();
    for (size_t i = 0; i < json_array_size(notes); i++)
        words_add(&report, text("  note: %s\n", json_string_value(json_array_get(notes, i))));
    for (int i = 0; i < grading->selection.stage_count; i++) {
        const StageOutcome outcome = outcome_in(record, grading->selection.stages[i]);
        const char *part = stage_report(&outcome, &marks->stages[i]);
        words_add(&report, "\n", part);
        json_array_append_new(stages, stage_json(&outcome, &marks->stages[i], part));
        json_decref(outcome.tests);
    }
    const char *whole = words_join(report, "");
    file_write(text("%s/reports/%s.txt", grading->folder, name), whole, strlen(whole));
    return json_pack("{s:s, s:o, s:O?, s:o}", "student", name, "total",
                     points_json(marks->is_judged, marks->total), "notes", notes, "stages", stages);
}

static void write_sheet(const Grading *grading, const Gradebook *gradebook) {
    const Selection *selection = &grading->selection;
    Sheet sheet = {.separator = ','};
    Words *row = sheet_add_row(&sheet);
    words_add(row, "student");
    for (int i = 0; i < selection->stage_count; i++)
        words_add(row, text("stage%d", selection->stages[i]->number));
    words_add(row, "total");
    for (size_t s = 0; s < gradebook->class->count; s++) {
        const Marks *marks = &gradebook->marks[s];
        row = sheet_add_row(&sheet);
        words_add(row, marks->student->name);
        for (int i = 0; i < selection->stage_count; i++)
            words_add(row, points_text(marks->stages[i].is_judged, marks->stages[i].points));
        words_add(row, points_text(marks->is_judged, marks->total));
    }
    sheet_write(&sheet, path_join(grading->folder, "grades.csv"));
}

Gradebook class_mark(const Grading *grading, const Class *class) {
    const Gradebook gradebook = {class, text_allocate(class->count * sizeof(Marks)),
                                 points_possible(&grading->selection)};
    json_t *students = json_array();
    for (size_t i = 0; i < class->count; i++) {
        TextMark mark = text_mark();
        json_t *record = record_load(grading, class->students[i].name);
        gradebook.marks[i] = marks_in(grading, record);
        gradebook.marks[i].student = &class->students[i];
        json_array_append_new(students, report_student(grading, record, &gradebook.marks[i]));
        json_decref(record);
        text_release(mark);
    }
    file_write_json(path_join(grading->folder, "grades.json"),
                    json_pack("{s:i, s:I, s:f, s:o}", "format", GRADING_FORMAT, "seed",
                              (json_int_t)grading->seed, "out_of", gradebook.out_of, "students",
                              students));
    write_sheet(grading, &gradebook);
    return gradebook;
}
