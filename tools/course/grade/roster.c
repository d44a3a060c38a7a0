// Reads a roster, and finds the column that the marks belong in.
#include "roster.h"

#include "fail.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_ROSTER_BYTES = 16 << 20 };

static const Platform canvas = {"Canvas", "canvas.csv", "ID", "Student"},
                      moodle = {"Moodle", "moodle.csv", "Identifier", "Grade"};

const char *squeezed(const char *words) {
    char *result = text("%s", text_replace(words, "\xc2\xa0", "")), *end = result;
    for (const unsigned char *c = (unsigned char *)result; *c; c++)
        if (isalnum(*c) || *c > 127) *end++ = (char)tolower(*c);
    *end = '\0';
    return result;
}

static int column_in(Words headings, const char *heading) {
    const char *wanted = squeezed(heading);
    for (size_t i = 0; i < headings.count; i++)
        if (text_equal(squeezed(headings.items[i]), wanted)) return (int)i;
    return -1;
}

int roster_column(const Roster *roster, const char *heading) {
    return column_in(roster->sheet.rows[0], heading);
}

bool roster_is_student(const Roster *roster, size_t row) {
    return row > 0 && strpbrk(roster->sheet.rows[row].items[roster->id_column], "0123456789");
}

bool roster_is_points_possible(const Roster *roster, size_t row) {
    return text_equal(squeezed(roster->sheet.rows[row].items[roster->name_column]),
                      "pointspossible");
}

// Drops any title above the headings, which neither platform would import.
static bool find_headings(Roster *roster) {
    for (Sheet *sheet = &roster->sheet; sheet->count > 0; sheet->rows++, sheet->count--) {
        for (const Platform *const *platform = (const Platform *const[]){&moodle, &canvas, NULL};
             *platform; platform++) {
            if (roster_column(roster, (*platform)->id_column) < 0 ||
                roster_column(roster, (*platform)->second_column) < 0)
                continue;
            roster->platform = *platform;
            return true;
        }
    }
    return false;
}

// A spreadsheet saves with the separator of its locale.
static Roster parse(const char *path) {
    struct stat info;
    if (stat(path, &info) == 0 && info.st_size > MOST_ROSTER_BYTES)
        fail_usage("--roster: %s is larger than 16 MB", path);
    size_t size = 0;
    const char *bytes = file_read(path, &size);
    if (!bytes) fail_usage("--roster: cannot read %s", path);
    if (strlen(bytes) != size)
        fail_usage("--roster: %s is a workbook or UTF-16: save it as CSV, in UTF-8", path);
    for (const char *separator = ",;\t"; *separator; separator++) {
        Roster roster = {0};
        const bool is_whole = sheet_parse(bytes, size, *separator, &roster.sheet);
        const size_t rows = roster.sheet.count;
        if (!find_headings(&roster)) continue;
        if (!is_whole) fail_usage("--roster: row %zu of %s has a stray quote", rows + 1, path);
        return roster;
    }
    fail_usage("--roster: %s has neither the headings Student and ID of a Canvas gradebook, nor "
               "Identifier and Grade of a Moodle grading worksheet in English",
               path);
}

static void square_off(Roster *roster, const char *path) {
    const size_t width = roster->sheet.rows[0].count;
    for (Words *row = roster->sheet.rows; row < roster->sheet.rows + roster->sheet.count; row++) {
        while (row->count < width) words_add(row, "");
        for (; row->count > width; row->count--)
            if (squeezed(row->items[row->count - 1])[0])
                fail_usage("--roster: in %s, the row that starts with '%s' has more cells than "
                           "there are headings",
                           path, row->items[0]);
    }
}

// Not one that names the student, nor one of Canvas's own totals.
static bool is_assignment(const char *heading) {
    return fnmatch("?(student|id|sisuserid|sisloginid|integrationid|rootaccount|section|notes|"
                   "*@(current|final)@(points|score|grade)|override@(score|grade|status))",
                   squeezed(heading), FNM_EXTMATCH) != 0;
}

static bool has_marks(const Roster *roster, size_t column) {
    for (size_t row = 0; row < roster->sheet.count; row++)
        if (roster_is_student(roster, row) && squeezed(roster->sheet.rows[row].items[column])[0])
            return true;
    return false;
}

// "Scan" names Canvas's "Scan (1234)".
static bool is_named(const char *heading, const char *name) {
    const char *number = strrchr(heading, '(');
    return text_equal(squeezed(heading), squeezed(name)) ||
           (number &&
            text_equal(squeezed(text("%.*s", (int)(number - heading), heading)), squeezed(name)));
}

static size_t add_column(Roster *roster, const char *heading) {
    for (size_t row = 0; row < roster->sheet.count; row++)
        words_add(&roster->sheet.rows[row], row == 0 ? heading : "");
    roster->is_new_column = true;
    return roster->sheet.rows[0].count - 1;
}

// Filling the wrong column would replace another assignment's marks at the import.
static size_t canvas_column(Roster *roster, const char *path, const char *wanted) {
    const Words headings = roster->sheet.rows[0];
    Words assignments = {0};
    size_t fitting = 0, fit = 0, last = 0;
    for (size_t i = 0; i < headings.count; i++) {
        const char *heading = headings.items[i];
        if (!is_assignment(heading)) continue;
        words_add(&assignments, text("'%s'", heading));
        last = i;
        if (wanted ? is_named(heading, wanted)
                   : strcasestr(heading, "scan") && !has_marks(roster, i))
            fitting++, fit = i;
    }
    if (fitting == 1) return fit;
    if (assignments.count == 0) return add_column(roster, wanted ? wanted : "scanlab");
    if (!wanted && assignments.count == 1 &&
        (!has_marks(roster, last) || strcasestr(headings.items[last], "scan")))
        return last;
    fail_usage("say with --column which assignment of %s gets the marks: %s", path,
               words_join(assignments, ", "));
}

Roster roster_read(const char *path, const char *column) {
    Roster roster = parse(path);
    square_off(&roster, path);
    roster.id_column = (size_t)roster_column(&roster, roster.platform->id_column);
    const int name = roster_column(&roster, roster.platform == &canvas ? "Student" : "Full name");
    roster.name_column = name >= 0 ? (size_t)name : roster.id_column;  // marking may be anonymous
    if (roster.platform == &moodle && column && !is_named("Grade", column))
        fail_usage("--column is for Canvas: Moodle reads only the column Grade");
    roster.grade_column = roster.platform == &canvas ? canvas_column(&roster, path, column)
                                                     : (size_t)roster_column(&roster, "Grade");
    return roster;
}
