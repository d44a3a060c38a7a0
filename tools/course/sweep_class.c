// Sweeping a class: each student's stage is compiled and run in a sandbox of its own.
#include "sweep/sweep.h"

#include "course/sandbox.h"
#include "course/submission.h"

#include <limits.h>

// Its strings outlive the step that opens it.
typedef struct {
    const Student *student;
    Sandbox sandbox;
    char folder[PATH_MAX], from[PATH_MAX], workspace[PATH_MAX];
} Place;

static struct {
    const Selection *selection;
    SandboxPolicy policy;
    const Matrix *matrices;
    Place *places;  // one for each
} class;

static Place *place_of(const Matrix *matrix) { return &class.places[matrix - class.matrices]; }

static const char *keep(char store[PATH_MAX], const char *path) {
    snprintf(store, PATH_MAX, "%s", path);
    return store;
}

static void enter(Matrix *matrix) {
    Place *place = place_of(matrix);
    place->sandbox = sandbox_open(&class.policy);
    place->sandbox.folder = keep(place->folder, place->sandbox.folder);
    matrix->from = keep(place->from, path_join(place->folder, "stages"));
    matrix->workspace = keep(place->workspace, path_join(place->folder, "out"));

    const Submission submission = submission_collect(place->student, class.selection, matrix->from);
    const char *doubt = submission.doubts[matrix->stage->number];
    if (!doubt) return;
    const Finding unclear = finding_new(KIND_UNCLEAR_SUBMISSION, NULL, "%s", doubt);
    matrix->obstacle = cell_unjudged(&unclear);
}

static Process start(const Matrix *matrix, Words argv, Words environment) {
    return sandbox_start(&place_of(matrix)->sandbox, argv, environment);
}

static bool stopped(const Matrix *matrix, Outcome outcome, Finding *why) {
    return sandbox_stopped(&place_of(matrix)->sandbox, outcome, why);
}

static void leave(Matrix *matrix) { sandbox_close(place_of(matrix)->sandbox); }

void add_class(Sweep *sweep, const char *submissions, const Selection *selection) {
    static const Confinement sandboxes = {enter, start, stopped, leave};
    const Class handed_in = class_read(submissions);
    for (size_t i = 0; i < handed_in.ignored.count; i++)
        fprintf(stderr, "scanlab: %s is nobody's submission\n",
                text_quoted(handed_in.ignored.items[i]));
    class.selection = selection;
    class.policy = sandbox_default_policy();
    class.policy.sees_gpus = true;
    sandbox_require(&class.policy, WORDS(path_absolute(submissions), sweep->folder));

    const size_t count = handed_in.count * (size_t)selection->stage_count;
    sweep->confinement = &sandboxes;
    class.matrices = sweep->matrices = text_allocate(count * sizeof(Matrix));
    class.places = text_allocate(count * sizeof(Place));
    for (size_t i = 0; i < count; i++) {
        const Student *student = &handed_in.students[i / (size_t)selection->stage_count];
        class.places[i].student = student;
        sweep->matrices[sweep->matrix_count++] =
            (Matrix){.student = student->name,
                     .logs = text("%s/logs/%s", sweep->folder, student->name),
                     .stage = selection->stages[i % (size_t)selection->stage_count]};
    }
}
