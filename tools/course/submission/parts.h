// What the files that read submissions share.
#ifndef SCANLAB_SUBMISSION_PARTS_H
#define SCANLAB_SUBMISSION_PARTS_H

#include "course/submission.h"

enum {
    MOST_SOURCE_BYTES = 1 << 20,
    MOST_SUBMISSION_BYTES = 256 << 20,  // all that its archives expand to
    MOST_SUBMISSION_FILES = 20000,
};

// ---- names.c ----

bool is_archive_name(const char *path);
bool is_clutter(const char *name);        // hidden, or put there by macOS or Windows
const char *name_stem(const char *name);  // without ".cu", ".zip" or ".tar.gz"

// "scan-1.cu", "scan (2).cu" and "scan(2).cu" become "scan.cu".
const char *name_without_copy_number(const char *name);

// The stage that a folder's or a file's stem names: "2-multi-block", "Stage 2", "scan_stage2".
const Stage *stage_named_by(const Manifest *manifest, const char *stem);

// ---- unpack.c ----

// What may still be unpacked.
typedef struct {
    long long bytes, files;
} Allowance;

// Unpacks sources and archives into a new folder, and an empty file for each other entry. Returns
// NULL, or why the archive is refused.
const char *unpack(const char *path, const char *folder, Allowance *allowance);

const char *private_folder(void);  // a new one, in kit_scratch()

// ---- files.c ----

typedef struct HandedFile {
    const char *name;  // its path within the submission, with archives as folders
    const char *path;  // where to read it, or NULL if it may not be read
    const char *flaw;  // then, why not
    struct HandedFile *next;
} HandedFile;

// Lists a student's files in order, unpacking archives under `scratch`. Returns NULL, or why the
// whole submission is refused.
const char *list_handed_files(const Student *student, const char *scratch, HandedFile **files);

// ---- match.c ----

typedef struct {
    const HandedFile *file;  // NULL if there is none, or a doubt
    const char *doubt;
} Match;

const Stage *stage_of_file(const Manifest *manifest, const HandedFile *file);  // or NULL

bool stage_has_file(const Stage *stage, const char *name);

// The file that is meant as one of a stage's.
Match match_file(const Selection *selection, const HandedFile *files, const Stage *stage,
                 const char *name);

bool same_contents(const char *path, const char *other);

#endif
