// Writes the recorder's records.
#include "records.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static int file = -1;

bool records_open(const char *path) {
    file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return file >= 0;
}

static void append(json_t *record) {
    char *line = json_dumps(record, JSON_COMPACT);
    if (line) dprintf(file, "%s\n", line);
    free(line);
    json_decref(record);
}

// A name need not be UTF-8, and page.c has to recognise a path byte for byte.
static json_t *hexadecimal(const unsigned char *bytes, size_t count) {
    char digits[2 * PATH_MAX + 1] = "";
    for (size_t i = 0; i < MIN(count, PATH_MAX); i++) snprintf(digits + 2 * i, 3, "%02x", bytes[i]);
    return json_string(digits);
}

static json_t *placed(uint64_t block, const char *type, const char *path, int line) {
    return json_pack("{s:s, s:I, s:o, s:i}", "type", type, "block", (json_int_t)block, "file",
                     hexadecimal((const unsigned char *)path, strlen(path)), "line", line);
}

void record_launch(uint64_t index, const SimLaunch *launch) {
    const unsigned *grid = launch->grid, *block = launch->block;
    append(json_pack("{s:s, s:I, s:o?, s:[i,i,i], s:[i,i,i]}", "type", "launch", "index",
                     (json_int_t)index, "kernel", json_string(launch->kernel), "grid", grid[0],
                     grid[1], grid[2], "threads", block[0], block[1], block[2]));
}

static json_t *access_fields(const Event *event) {
    static const char *const spaces[] = {"shared", "global", "shuffle"};
    static const char *const actions[] = {"read", "write", "atomic"};
    const SimAccess *access = &event->access;
    const size_t width = MIN(access->width, sizeof *access->value);
    unsigned char values[sizeof access->value];
    json_t *offsets = json_array();
    for (unsigned lane = 0; lane < 32; lane++) {
        if (!(access->lanes >> lane & 1)) continue;
        memcpy(values + json_array_size(offsets) * width, access->value[lane], width);
        json_array_append_new(offsets, json_integer(access->offset[lane]));
    }
    json_t *data = hexadecimal(values, json_array_size(offsets) * width);
    return json_pack("{s:s, s:s, s:o?, s:o, s:I, s:i, s:i, s:b, s:i, s:i, s:i, s:i, s:i, s:o, s:o}",
                     "space", spaces[access->space], "action", actions[access->action], "array",
                     json_string(event->array), "address",
                     json_sprintf("%llx", (unsigned long long)access->array_address), "bytes",
                     (json_int_t)access->array_bytes, "warp", access->warp, "width", (int)width,
                     "float", access->is_float, "lanes", access->lanes, "stray",
                     access->stray_lanes, "unwritten", access->unwritten_lanes, "bank",
                     access->first_bank, "conflicts", access->conflicts, "offsets", offsets, "data",
                     data);
}

void record_event(uint64_t block, const Event *event) {
    json_t *record = placed(block, event->is_barrier ? "barrier" : "access", event->access.file,
                            event->access.line);
    if (!event->is_barrier) json_object_update_new(record, access_fields(event));
    append(record);
}

void record_fault(uint64_t block, const Finding *finding) {
    json_t *record = placed(block, "fault", finding->where.file, finding->where.line);
    json_object_set_new(record, "kind", json_string(finding_kind_name(finding->kind)));
    json_object_set_new(record, "message", json_string(finding->message));
    append(record);
}

void record_mark(uint64_t block, const char *type) {
    append(json_pack("{s:s, s:I}", "type", type, "block", (json_int_t)block));
}
