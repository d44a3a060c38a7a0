// What a sweep prints. One solution gets a line for each test, and then its findings. A class gets
// a line for each student's stage, and the rest goes into a file beside that student's logs.
#include "sweep.h"

#include "fail.h"

#include <stdlib.h>
#include <string.h>

enum { TITLE_WIDTH = 43, CELL_WIDTH = 10 };

static const char *const mark_words[] = {[MARK_NOT_RUN] = "-",
                                         [MARK_OK] = "ok",
                                         [MARK_UNJUDGED] = "unjudged",
                                         [MARK_WRONG] = "wrong",
                                         [MARK_ERROR] = "ERROR"};

// Padded by characters, not bytes, and with nothing in it that a terminal would obey.
static void print_title(const char *title, FILE *out) {
    int width = 0;
    for (const unsigned char *c = (const unsigned char *)title; *c; c++) {
        fputc(*c < ' ' || *c == 127 ? '?' : *c, out);
        width += (*c & 0xc0) != 0x80;
    }
    fprintf(out, "%*s", width < TITLE_WIDTH ? TITLE_WIDTH - width : 0, "");
}

static void print_line(const char *title, const char *const cells[], bool disagrees, FILE *out) {
    print_title(title, out);
    for (Checker checker = 0; checker < CHECKERS; checker++)
        fprintf(out, " %-*s", checker < SIMULATOR || disagrees ? CELL_WIDTH : 0, cells[checker]);
    fputs(disagrees ? " disagree\n" : "\n", out);
}

// NULL if the rows have something to show.
static const char *standing(const Matrix *matrix) {
    const Cell obstacle = matrix->obstacle;
    if (cell_has(obstacle, KIND_NOT_STARTED) ||
        cell_has(matrix->rows[0].cells[SIMULATOR], KIND_NOT_STARTED))
        return "not started";
    if (obstacle.mark == MARK_NOT_RUN) return NULL;
    if (obstacle.mark == MARK_UNJUDGED) return "could not judge";
    return cell_has(obstacle, KIND_COMPILE_ERROR) ? "does not compile" : "breaks a rule";
}

static bool is_new(Words *seen, const char *key) {
    if (words_contain(*seen, key)) return false;
    words_add(seen, key);
    return true;
}

// The same fault shows in many rows, and a wrong result under every tool. Each is printed once.
static void print_cell(const Matrix *matrix, const Row *row, Checker checker, Words *seen,
                       FILE *out) {
    const Cell cell = row ? row->cells[checker] : matrix->obstacle;
    Finding finding;
    for (size_t i = 0; i < json_array_size(cell.findings); i++) {
        if (!finding_from_json(json_array_get(cell.findings, i), &finding)) continue;
        const bool is_tools_own = checker != SIMULATOR && cell.mark == MARK_ERROR;
        if (!is_new(seen, text("%d %d %s:%d", is_tools_own, finding.kind, finding.where.file,
                               finding.where.line)))
            continue;
        if (row && finding.note_count == FINDING_MAX_NOTES) finding.note_count--;
        if (row)
            finding_note(&finding, NULL, "\"%s\" %s %s: %s", row->title,
                         checker == SIMULATOR ? "on the" : "under", checker_names[checker],
                         path_shown(log_path(matrix, row, checker)));
        fputc('\n', out);
        finding_print(&finding, out);
    }
}

static void print_disagreements(const Matrix *matrix, const char *start, FILE *out) {
    Words seen = {0};
    for (const Row *row = matrix->rows; row < matrix->rows + matrix->row_count; row++)
        if (row_disagreement(row) != AGREED && is_new(&seen, explain_disagreement(row)))
            fprintf(out, "%s%s\n", start, explain_disagreement(row));
}

static void print_in_full(const Matrix *matrix, FILE *out) {
    const char *heading = text("Stage %d  %s", matrix->stage->number, matrix->stage->title);
    Words seen = {0};
    if (standing(matrix)) {
        print_title(heading, out);
        fprintf(out, " %s\n", standing(matrix));
        if (!text_equal(standing(matrix), "not started"))
            print_cell(matrix, NULL, SIMULATOR, &seen, out);
        fputc('\n', out);
        return;
    }
    print_line(heading, checker_names, false, out);
    const Row *const end = matrix->rows + matrix->row_count;
    for (const Row *row = matrix->rows; row < end; row++) {
        const char *cells[CHECKERS];
        for (Checker c = 0; c < CHECKERS; c++) cells[c] = mark_words[row->cells[c].mark];
        print_line(text("  %s", row->title), cells, row_disagreement(row) != AGREED, out);
    }
    print_disagreements(matrix, "  disagree: ", out);
    // The simulator's finding comes first, since it says most.
    for (const Row *row = matrix->rows; row < end; row++)
        print_cell(matrix, row, SIMULATOR, &seen, out);
    for (const Row *row = matrix->rows; row < end; row++)
        for (Checker tool = MEMCHECK; tool < SIMULATOR; tool++)
            print_cell(matrix, row, tool, &seen, out);
    fputc('\n', out);
}

static size_t disagreements(const Matrix *matrix) {
    size_t count = 0;
    for (size_t i = 0; i < matrix->row_count; i++)
        count += row_disagreement(&matrix->rows[i]) != AGREED;
    return count;
}

static void print_in_brief(const Matrix *matrix) {
    const char *title = text("%s, stage %d", matrix->student, matrix->stage->number);
    const char *cells[CHECKERS];
    for (Checker c = 0; c < CHECKERS; c++) cells[c] = mark_words[column_mark(matrix, c)];
    if (standing(matrix)) {
        print_title(title, stdout);
        printf(" %s\n", standing(matrix));
    } else {
        print_line(title, cells, disagreements(matrix) > 0, stdout);
        print_disagreements(matrix, "  ", stdout);
    }
}

void report_matrix(const Sweep *sweep, const Matrix *matrix) {
    if (matrix->student) {
        if (matrix == sweep->matrices) print_line("", checker_names, false, stdout);
        print_in_brief(matrix);
    } else {
        print_in_full(matrix, stdout);
    }
    fflush(stdout);
    const char *path = path_join(folder_make(matrix->logs), "report.txt");
    FILE *report = fopen(path, "a");
    if (report) print_in_full(matrix, report);
    if (!report || fclose(report) != 0) fail_system("write", path);
}

void report_ending(const Sweep *sweep) {
    size_t counts[VERDICT_FAILED + 1] = {0}, disagreeing = 0;
    for (size_t i = 0; i < sweep->matrix_count; i++) {
        counts[matrix_verdict(&sweep->matrices[i])]++;
        disagreeing += disagreements(&sweep->matrices[i]) > 0;
    }
    if (sweep->matrices[0].student) putchar('\n');
    printf("Stages: %zu clean, %zu at fault, %zu not judged. ", counts[VERDICT_PASSED],
           counts[VERDICT_FAILED], counts[VERDICT_UNJUDGED]);
    printf("The simulator and the GPU disagree on %zu.\n", disagreeing);
    printf("The raw logs are in %s\n", path_shown(path_join(sweep->folder, "logs")));
}
