// The instructor's own Canvas gradebook or Moodle grading worksheet, to be filled in.
#ifndef SCANLAB_ROSTER_H
#define SCANLAB_ROSTER_H

#include "grade.h"
#include "sheet.h"

typedef struct {
    const char *name, *file;                // "Canvas", and "canvas.csv" for the filled sheet
    const char *id_column, *second_column;  // the headings that tell its sheets from others
} Platform;

typedef struct {
    const Platform *platform;
    Sheet sheet;  // from its headings down; every row has a cell for each
    size_t id_column, name_column, grade_column;
    bool is_new_column;
} Roster;

// roster.c. `column` is the heading to fill, or NULL. Ends the command as wrong usage if the sheet
// or the column is not clear.
Roster roster_read(const char *path, const char *column);

// The column with this heading, whatever its case and spaces, or -1.
int roster_column(const Roster *roster, const char *heading);

bool roster_is_student(const Roster *roster, size_t row);
bool roster_is_points_possible(const Roster *roster, size_t row);

// Lower case, without spaces or punctuation.
const char *squeezed(const char *words);

// fill.c. Writes the sheet into `folder`, and returns what the instructor should know of it.
Words roster_fill(Roster *roster, const Gradebook *gradebook, const char *folder);

#endif
