// Joins the recorder's records, the findings and the source text with the page's own files.
#include "page.h"

#include "fail.h"
#include "files.h"
#include "kit.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { TRACE_FORMAT = 1, MOST_SOURCE_BYTES = 400000 };

// The files that the trace names. Records and findings refer to them by their place here.
typedef struct {
    Words own, named;
    json_t *list;
} Files;

// NULL if there is no such file.
static const char *real_path(const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? text("%s", resolved) : NULL;
}

Words files_under(Words files, Words folders) {
    Words found = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *file = real_path(files.items[i]);
        for (size_t f = 0; file && is_source_name(file) && f < folders.count; f++) {
            const char *folder = real_path(folders.items[f]);
            if (folder && text_starts(file, path_join(folder, ""))) words_add(&found, file);
        }
    }
    return found;
}

static json_t *describe_file(const char *path, bool is_own) {
    size_t size = 0;
    const char *source = is_own ? file_read(path, &size) : NULL;
    const char *shown = path_shown(path);
    if (path[0] && (!is_own || shown[0] == '/')) shown = path_name(path);
    return json_pack("{s:o, s:b, s:o?}", "name", json_text(path[0] ? shown : ""), "own", is_own,
                     "text", source && size <= MOST_SOURCE_BYTES ? json_text(source) : NULL);
}

static size_t file_number(Files *files, const char *path) {
    const char *real = real_path(path);
    if (real) path = real;
    for (size_t i = 0; i < files->named.count; i++)
        if (text_equal(files->named.items[i], path)) return i;
    words_add(&files->named, path);
    json_array_append_new(files->list, describe_file(path, words_contain(files->own, path)));
    return files->named.count - 1;
}

// For a finding or one of its notes, which carry a path and that line's text.
static void place_finding(Files *files, json_t *placed) {
    const char *path = json_string_value(json_object_get(placed, "file"));
    const size_t number = file_number(files, text("%s", path ? path : ""));
    json_object_set_new(placed, "file", json_integer((json_int_t)number));
    json_object_del(placed, "source");
}

static json_t *place_findings(Files *files, json_t *findings) {
    findings = json_deep_copy(findings);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i), *notes = json_object_get(finding, "notes");
        place_finding(files, finding);
        for (size_t n = 0; n < json_array_size(notes); n++)
            place_finding(files, json_array_get(notes, n));
    }
    return findings;
}

static const char *from_hexadecimal(const char *digits) {
    char *bytes = text_allocate(strlen(digits) / 2 + 1);
    for (size_t i = 0; i < strlen(digits) / 2; i++)
        bytes[i] = (char)strtol((char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
    return bytes;
}

// A program that was killed may have left half a line, which is dropped.
static json_t *read_records(Files *files, const char *all, size_t *blocks) {
    json_t *records = json_array(), *numbers = json_object();
    const Words lines = words_split(all, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        json_t *record = json_loads(lines.items[i], 0, NULL);
        const char *type, *file = NULL;
        if (json_unpack(record, "{s:s, s?s}", "type", &type, "file", &file) == 0) {
            *blocks += text_equal(type, "start");
            if (file && !json_object_get(numbers, file))
                json_object_set_new(numbers, file,
                                    json_integer(file_number(files, from_hexadecimal(file))));
            if (file) json_object_set(record, "file", json_object_get(numbers, file));
            json_array_append(records, record);
        }
        json_decref(record);
    }
    json_decref(numbers);
    return records;
}

static const char *page_file(const char *name) {
    const char *path = kit_data(text("tools/trace/page/%s", name));
    const char *contents = file_read(path, NULL);
    if (!contents) fail_system("read", path);
    return contents;
}

// A line of page.html that reads {{NAME}} stands for that file, and {{trace}} for the data.
static const char *fill_template(const char *data) {
    Words lines = words_split(page_file("page.html"), "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        char name[64];
        if (sscanf(lines.items[i], "{{%63[^}]", name) == 1)
            lines.items[i] = text_equal(name, "trace") ? data : page_file(name);
    }
    return text("%s\n", words_join(lines, "\n"));
}

size_t page_write(const Trace *trace, const char *path) {
    Files files = {.list = json_array()};
    for (size_t i = 0; i < trace->own_files.count; i++)
        words_add(&files.own, real_path(trace->own_files.items[i]));
    if (trace->own_files.count) file_number(&files, trace->own_files.items[0]);

    size_t blocks = 0;
    json_t *records = read_records(&files, trace->records, &blocks);
    json_t *data =
        json_pack("{s:i, s:b, s:o, s:o, s:s, s:{s:s?, s:I}, s:o, s:o, s:o}", "format", TRACE_FORMAT,
                  "optimised", trace->is_optimised, "title", json_text(trace->title), "subtitle",
                  json_text(trace->subtitle), "verdict", verdict_name(trace->verdict), "wrong",
                  "array", trace->wrong.array, "index", (json_int_t)trace->wrong.index, "findings",
                  place_findings(&files, trace->findings), "files", files.list, "records", records);
    char *json = json_dumps(data, JSON_COMPACT | JSON_ENSURE_ASCII);
    if (!json) fail_setup("trace a smaller input", "the trace does not fit in memory");

    // Without a '<', no text of the user's can end the element that holds it.
    const char *page = fill_template(text_replace(json, "<", "\\u003c"));
    file_write(path, page, strlen(page));
    free(json);
    json_decref(data);
    return blocks;
}
