// The checked program's source: its files, its lines and the names in them.
#ifndef SIM_SOURCE_H
#define SIM_SOURCE_H

#include "finding.h"

// Small numbers for files and lines, the same in every module. NO_LINE stands for code in CUDA's
// or the system's headers, which is reported at the line that called it.
typedef uint32_t FileId;
typedef uint32_t LineId;
enum { LIBRARY_FILE = 0, NO_LINE = 0, LINE_BITS = 18 };

bool is_library_file(const char *path);
FileId file_id(const char *path);
LineId line_id(FileId file, uint32_t number);
size_t line_id_count(void);
const char *line_file(LineId line);
int line_number(LineId line);
SourceLine line_source(LineId line);

// A short string by value, so that one call can format several.
typedef struct {
    char text[160];
} Text;
PRINTF_LIKE(1) Text text_of(const char *fmt, ...);

// A function's or variable's name as written: no scopes, template arguments or parameters.
Text source_name(const char *mangled);

// The variable in argument or parameter `index` of the first call or definition of a function
// whose name holds `function`, from `where` on. It is "" if the source does not show one.
Text argument_name(const SourceLine *where, const char *function, unsigned index);

#endif
