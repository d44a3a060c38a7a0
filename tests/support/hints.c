// Looks hints up in hints.def.
#include "hints.h"

#include <string.h>

typedef struct {
    const char *topic;
    int from_stage, chapter;
    const char *section, *text;
} Hint;

enum { OWN_CHAPTER = 0 };

static const Hint hints[] = {
#define HINT(...) {__VA_ARGS__},
#include "hints.def"
#undef HINT
};

// The last match wins, so that a later stage can have a hint of its own.
static const Hint *find_hint(const char *topic, int stage) {
    const Hint *found = NULL;
    for (const Hint *hint = hints; topic && hint < hints + LENGTH(hints); hint++)
        if (strcmp(hint->topic, topic) == 0 && hint->from_stage <= stage) found = hint;
    return found;
}

void add_hint(const Workspace *workspace, Finding *finding, const char *topic) {
    if (finding->severity == SEVERITY_UNJUDGED) return;
    const int stage = workspace->stage->number;
    const Hint *hint = find_hint(topic, stage);
    if (hint) finding->help[0] = '\0';
    if (!hint) hint = find_hint(finding_kind_name(finding->kind), stage);
    if (!hint) hint = find_hint("anything else", stage);
    const Stage *teacher = manifest_stage(workspace->manifest, hint->chapter);
    if (!teacher) teacher = workspace->stage;

    const char *ending = text("%s%s(%s, \"%s\")", hint->text, *hint->text ? " " : "",
                              teacher->chapter, hint->section);
    const int room = (int)(sizeof finding->help - strlen(ending)) - 2;
    const char *own = text("%.*s", room, finding->help);
    finding_help(finding, "%s%s%s", own, !*own ? "" : *hint->text ? "\n" : " ", ending);
}
