// The parts of `scanlab export`.
#ifndef SCANLAB_EXPORT_H
#define SCANLAB_EXPORT_H

#include "bundle.h"
#include "manifest.h"

// What a copy of the kit makes of a stage.
typedef enum {
    ROLE_LEFT_OUT,
    ROLE_ASSIGNED,  // it has its skeleton, and a grader marks it
    ROLE_SOLVED,    // a student gets its solution, and a grader does not mark it
} StageRole;

typedef struct {
    const Manifest *manifest;
    StageRole roles[MAX_STAGES + 1];  // by stage number
} Syllabus;

// ---- packing.c ----

typedef enum { AUDIENCE_STUDENT, AUDIENCE_INSTRUCTOR } Audience;

// The files that packing.txt lists for this audience, with the skeletons of the syllabus's stages.
Bundle kit_pack(const Syllabus *syllabus, Audience audience);

// ---- solutions.c ----

// Ends the command, as wrong usage, if the kit gives away a stage that is not ROLE_SOLVED.
void require_no_solutions(const Syllabus *syllabus, Bundle kit);

void add_solved_stages(const Syllabus *syllabus, Bundle *kit);

// ---- links.c ----

// Turns each Markdown link to a file that the bundle lacks into plain text.
void unlink_absent(Bundle *bundle);

// ---- targets.c: each wraps a packed kit ----

Bundle student_export(const Syllabus *syllabus, Bundle kit);
Bundle gradescope_export(const Syllabus *syllabus, Bundle kit);
Bundle autolab_export(const Syllabus *syllabus, Bundle kit);

// The stages that have this role, as "1,2,3".
const char *stages_in_role(const Syllabus *syllabus, StageRole role);

#endif
