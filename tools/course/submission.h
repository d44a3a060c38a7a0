// Who handed in what: from a folder per student or a bulk download to folders laid out like
// stages/.
#ifndef SCANLAB_SUBMISSION_H
#define SCANLAB_SUBMISSION_H

#include "manifest.h"
#include "stage/selection.h"

typedef struct {
    const char *name;  // unique in the class, and fit to be a file's name
    const char *id;    // Canvas's user or Moodle's participant, or NULL
    Words paths;       // the files, archives and folders that they handed in
    Words names;       // what they called each; "" for a folder that holds the submission
} Student;

typedef struct {
    Student *students;  // by name
    size_t count;
    Words ignored;  // files that are nobody's submission
} Class;

// `path` is a folder or an archive. Ends the command as wrong usage if it holds no class.
Class class_read(const char *path);

// A class of one, whose submission is `path`: a folder, an archive or a source file.
Class class_of_one(const char *path);

typedef struct {
    // By stage number: why it is not clear what to grade, or NULL. A stage that was simply not
    // handed in has no doubt and no files.
    const char *doubts[MAX_STAGES + 1];
    bool lacks_source;  // such as an essay alone, or nothing at all
    Words notes;        // which file was taken for which, where that is not plain
} Submission;

// Makes `folder` anew, laid out like stages/, with the student's sources and the kit's own headers.
// It never fails through a fault of the submission's.
Submission submission_collect(const Student *student, const Selection *selection,
                              const char *folder);

// With "?" for each control character, and for what is not UTF-8.
const char *name_printable(const char *name);

// Copies such a folder, as into a sandbox.
void sources_copy(const char *from, const char *to);

#endif
