// A finding as JSON, and back.
#include "finding.h"

#include <jansson.h>
#include <string.h>

static const char *const severity_names[] = {"warning", "error", "unjudged"};

// JSON holds only UTF-8. Source files need not, and a cut can split a character.
static json_t *text_to_json(const char *text) {
    json_t *json = json_string(text);
    if (json) return json;
    char ascii[sizeof((FindingNote *)0)->text];
    snprintf(ascii, sizeof ascii, "%s", text);
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > 127) *c = '?';
    return json_string(ascii);
}

static json_t *placed_text_to_json(const SourceLine *where, const char *message) {
    return json_pack("{s:o, s:i, s:o, s:o}", "file", text_to_json(where->file), "line", where->line,
                     "source", text_to_json(where->text), "message", text_to_json(message));
}

static bool placed_text_from_json(json_t *json, SourceLine *where, char *message, size_t size) {
    const char *file, *source, *text;
    if (json_unpack(json, "{s:s, s:i, s:s, s:s}", "file", &file, "line", &where->line, "source",
                    &source, "message", &text) != 0)
        return false;
    snprintf(where->file, sizeof where->file, "%s", file);
    snprintf(where->text, sizeof where->text, "%s", source);
    snprintf(message, size, "%s", text);
    return true;
}

json_t *finding_to_json(const Finding *finding) {
    json_t *notes = json_array();
    for (int i = 0; i < finding->note_count; i++)
        json_array_append_new(
            notes, placed_text_to_json(&finding->notes[i].where, finding->notes[i].text));
    json_t *json = json_pack("{s:s, s:s}", "kind", finding_kind_name(finding->kind), "severity",
                             severity_names[finding->severity]);
    json_object_update_new(json, placed_text_to_json(&finding->where, finding->message));
    json_object_update_new(json, json_pack("{s:o, s:o, s:I}", "notes", notes, "help",
                                           text_to_json(finding->help), "count",
                                           (json_int_t)finding->count));
    return json;
}

static bool severity_named(const char *name, Severity *severity) {
    for (*severity = SEVERITY_WARNING; *severity <= SEVERITY_UNJUDGED; ++*severity)
        if (strcmp(severity_names[*severity], name) == 0) return true;
    return false;
}

bool finding_from_json(json_t *json, Finding *finding) {
    *finding = (Finding){0};
    const char *kind, *severity, *help;
    json_t *notes;
    json_int_t count;
    if (json_unpack(json, "{s:s, s:s, s:o, s:s, s:I}", "kind", &kind, "severity", &severity,
                    "notes", &notes, "help", &help, "count", &count) != 0 ||
        !finding_kind_named(kind, &finding->kind) ||
        !severity_named(severity, &finding->severity) ||
        !placed_text_from_json(json, &finding->where, finding->message, sizeof finding->message))
        return false;
    finding->count = (uint64_t)count;
    finding_help(finding, "%s", help);
    for (size_t i = 0; i < json_array_size(notes) && i < FINDING_MAX_NOTES; i++) {
        FindingNote *note = &finding->notes[finding->note_count++];
        if (!placed_text_from_json(json_array_get(notes, i), &note->where, note->text,
                                   sizeof note->text))
            return false;
    }
    return true;
}
