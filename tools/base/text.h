// Strings and lists of strings, which nobody frees.
//
// A command is short-lived, so what is made here lives until it exits. A long loop can drop all
// that one round made, with text_mark() and text_release().
#ifndef SCANLAB_TEXT_H
#define SCANLAB_TEXT_H

#include "finding.h"

#include <stddef.h>

// Zeroed memory with the same lifetime as the strings.
void *text_allocate(size_t bytes);

PRINTF_LIKE(1) char *text(const char *fmt, ...);
bool text_equal(const char *a, const char *b);
bool text_starts(const char *whole, const char *start);
bool text_ends(const char *whole, const char *end);

const char *text_replace(const char *whole, const char *old, const char *replacement);

// With thousands grouped, and two decimals at most.
const char *text_figure(double value);

// The word as a shell needs it, for commands that we print.
const char *text_quoted(const char *word);

typedef struct TextBlock *TextMark;
TextMark text_mark(void);
void text_release(TextMark mark);

// A growing list. `(Words){0}` is empty; once a word is added, `items` ends with NULL.
// A copy shares its storage: to extend one list in two ways, words_extend() an empty one.
typedef struct {
    const char **items;
    size_t count, capacity;
} Words;

#define WORDS(...) words_from((const char *const[]){__VA_ARGS__, NULL})
#define words_add(words, ...) words_extend(words, WORDS(__VA_ARGS__))

Words words_from(const char *const *null_ended);
void words_extend(Words *words, Words more);
bool words_contain(Words words, const char *word);
const char *words_join(Words words, const char *between);

// The non-empty pieces between any of the separator characters.
Words words_split(const char *whole, const char *separators);

#endif
