// Makes one self-contained HTML page of a trace, from the files in page/.
#ifndef SCANLAB_TRACE_PAGE_H
#define SCANLAB_TRACE_PAGE_H

#include "text.h"
#include "verdict.h"

#include <jansson.h>

// An item of a result. `array` is NULL for none.
typedef struct {
    const char *array;
    long long index;
} Item;

typedef struct {
    const char *title, *subtitle;
    bool is_optimised;
    Verdict verdict;
    json_t *findings;     // an array
    const char *records;  // as the recorder wrote them
    Item wrong;           // the first that is

    // A page gets passed around, and a #line directive can name any file. So the page holds text
    // from these files alone. It always shows the first.
    Words own_files;
} Trace;

// Returns how many blocks the page shows.
size_t page_write(const Trace *trace, const char *path);

// Those of `files` that are source code and really lie under one of the folders.
Words files_under(Words files, Words folders);

#endif
