// Finds each student's row of a roster, and puts their total in it.
#include "roster.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// What a row's student may be called, squeezed.
typedef struct {
    const char *id;
    Words logins, names;
    const Marks *marks;
    int claims;
} Entry;

static const char *cell(const Roster *roster, size_t row, int column) {
    return column < 0 ? "" : roster->sheet.rows[row].items[column];
}

// A spreadsheet may have saved 12 as 12.00.
static const char *identifier(const char *saved) {
    const bool has_decimals = fnmatch("*( )+([0-9])[.,]0?(0)*( )", saved, FNM_EXTMATCH) == 0;
    return squeezed(has_decimals ? text("%.*s", (int)strcspn(saved, ".,"), saved) : saved);
}

static Entry entry_of(const Roster *roster, size_t row) {
    const char *id = identifier(cell(roster, row, (int)roster->id_column));
    Entry entry = {.id = id + strcspn(id, "0123456789")};  // Moodle's is "Participant 12"
    entry.logins = WORDS(entry.id);
    const Words columns =
        WORDS("SIS User ID", "SIS Login ID", "ID number", "Username", "Email address");
    for (size_t i = 0; i < columns.count; i++) {
        const char *login = cell(roster, row, roster_column(roster, columns.items[i]));
        words_add(&entry.logins, identifier(login),
                  squeezed(text("%.*s", (int)strcspn(login, "@"), login)));
    }
    const char *name = cell(roster, row, (int)roster->name_column), *comma = strchr(name, ',');
    entry.names = WORDS(squeezed(name));
    if (comma) words_add(&entry.names, squeezed(text("%s%.*s", comma, (int)(comma - name), name)));
    return entry;
}

// A download's student is known by number, and a folder's by login or name. Returns how many rows
// fit.
static int find_entry(Entry entries[], size_t count, const Student *student, Entry **found) {
    const char *name = squeezed(student->name);
    int fitting = 0;
    for (Entry *entry = entries; entry < entries + count; entry++) {
        if (!entry->id) continue;
        if (student->id ? !text_equal(entry->id, student->id)
                        : !name[0] || !(words_contain(entry->logins, name) ||
                                        words_contain(entry->names, name)))
            continue;
        fitting++;
        *found = entry;
    }
    return fitting;
}

static void add_list(Words *remarks, const char *heading, Words names) {
    if (names.count) words_add(remarks, text("  %s: %s", heading, words_join(names, "; ")));
}

// Neither platform scales what it imports.
static void check_maximum(Roster *roster, double out_of, Words *remarks) {
    const char *maximum = "";
    for (size_t row = 1; row < roster->sheet.count; row++) {
        const char **grade = &roster->sheet.rows[row].items[roster->grade_column];
        if (roster_is_points_possible(roster, row)) {
            if (roster->is_new_column) *grade = points_text(true, out_of);
            maximum = *grade;
        } else if (!maximum[0]) {
            maximum = cell(roster, row, roster_column(roster, "Maximum Grade"));
        }
    }
    const double points = strtod(text_replace(maximum, ",", "."), NULL);
    if (points > 0 && !text_equal(points_text(true, points), points_text(true, out_of)))
        words_add(remarks, text("  Its maximum is %s points, and these marks are out of %s: change "
                                "one of them before you import",
                                points_text(true, points), points_text(true, out_of)));
}

Words roster_fill(Roster *roster, const Gradebook *gradebook, const char *folder) {
    const size_t row_count = roster->sheet.count;
    Entry *entries = text_allocate(row_count * sizeof *entries);
    for (size_t row = 0; row < row_count; row++)
        if (roster_is_student(roster, row)) entries[row] = entry_of(roster, row);

    Words unlisted = {0}, unclear = {0}, absent = {0};
    for (const Marks *marks = gradebook->marks; marks < gradebook->marks + gradebook->class->count;
         marks++) {
        Entry *entry = NULL;
        const int fitting = find_entry(entries, row_count, marks->student, &entry);
        if (fitting != 1) {
            words_add(fitting ? &unclear : &unlisted, marks->student->name);
            continue;
        }
        if (entry->claims == 1) words_add(&unclear, entry->marks->student->name);
        if (entry->claims++ > 0) words_add(&unclear, marks->student->name);
        entry->marks = marks;
    }

    size_t filled = 0;
    for (size_t row = 0; row < row_count; row++) {
        const Entry *entry = &entries[row];
        if (entry->id && entry->claims == 0)
            words_add(&absent, name_printable(cell(roster, row, (int)roster->name_column)));
        if (entry->claims != 1) continue;
        roster->sheet.rows[row].items[roster->grade_column] =
            points_text(entry->marks->is_judged, entry->marks->total);
        filled += entry->marks->is_judged;
    }

    Words remarks =
        WORDS(text("%s is your %s sheet, with %zu %s in its column '%s'", roster->platform->file,
                   roster->platform->name, filled, filled == 1 ? "mark" : "marks",
                   name_printable(cell(roster, 0, (int)roster->grade_column))));
    check_maximum(roster, gradebook->out_of, &remarks);
    add_list(&remarks, "Submissions that it has no row for", unlisted);
    add_list(&remarks, "Submissions that fit several rows, or share one, and are left out",
             unclear);
    add_list(&remarks, "Rows without a submission, left as they were", absent);
    sheet_write(&roster->sheet, path_join(folder, roster->platform->file));
    return remarks;
}
