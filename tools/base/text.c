// Strings and lists of strings, kept on one chain of blocks.
#include "text.h"

#include "fail.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct TextBlock {
    struct TextBlock *older;
    max_align_t bytes[];
};

static struct TextBlock *newest;

void *text_allocate(size_t bytes) {
    struct TextBlock *block = calloc(1, sizeof *block + bytes);
    if (!block) fail_setup("close other programs, and try again", "out of memory");
    block->older = newest;
    newest = block;
    return block->bytes;
}

TextMark text_mark(void) { return newest; }

void text_release(TextMark mark) {
    while (newest != mark) {
        struct TextBlock *block = newest;
        newest = block->older;
        free(block);
    }
}

char *text(const char *fmt, ...) {
    va_list args;
    va_start(args, fmt);
    const size_t size = (size_t)vsnprintf(NULL, 0, fmt, args) + 1;
    va_end(args);
    char *result = text_allocate(size);
    va_start(args, fmt);
    vsnprintf(result, size, fmt, args);
    va_end(args);
    return result;
}

bool text_equal(const char *a, const char *b) { return strcmp(a, b) == 0; }

bool text_starts(const char *whole, const char *start) {
    return strncmp(whole, start, strlen(start)) == 0;
}

bool text_ends(const char *whole, const char *end) {
    const size_t whole_length = strlen(whole), end_length = strlen(end);
    return whole_length >= end_length && text_equal(whole + whole_length - end_length, end);
}

const char *text_replace(const char *whole, const char *old, const char *replacement) {
    Words pieces = {0};
    for (const char *at; (at = strstr(whole, old)); whole = at + strlen(old))
        words_add(&pieces, text("%.*s", (int)(at - whole), whole));
    words_add(&pieces, whole);
    return words_join(pieces, replacement);
}

const char *text_figure(double value) {
    const char *digits = text("%.2f", value);
    const char *grouped = text_ends(digits, ".00") ? "" : strchr(digits, '.');
    if (!grouped) return digits;
    int whole = (int)strcspn(digits, ".");
    for (; whole > 3; whole -= 3) grouped = text(",%.3s%s", digits + whole - 3, grouped);
    return text("%.*s%s", whole, digits, grouped);
}

const char *text_quoted(const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+,-./:=@_";
    if (word[0] && !word[strspn(word, plain)]) return word;
    char *quoted = text_allocate(4 * strlen(word) + 3), *end = quoted;
    *end++ = '\'';
    for (; *word; word++) {
        if (*word == '\'') end = stpcpy(end, "'\\'");
        *end++ = *word;
    }
    *end = '\'';
    return quoted;
}

static void append(Words *words, const char *word) {
    if (words->count + 1 >= words->capacity) {
        words->capacity = 2 * words->capacity + 8;
        const char **items = text_allocate(words->capacity * sizeof *items);
        for (size_t i = 0; i < words->count; i++) items[i] = words->items[i];
        words->items = items;
    }
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
}

Words words_from(const char *const *null_ended) {
    Words words = {0};
    for (; *null_ended; null_ended++) append(&words, *null_ended);
    return words;
}

void words_extend(Words *words, Words more) {
    for (size_t i = 0; i < more.count; i++) append(words, more.items[i]);
}

bool words_contain(Words words, const char *word) {
    for (size_t i = 0; i < words.count; i++)
        if (text_equal(words.items[i], word)) return true;
    return false;
}

const char *words_join(Words words, const char *between) {
    size_t size = 1;
    for (size_t i = 0; i < words.count; i++) size += strlen(words.items[i]) + strlen(between);
    char *joined = text_allocate(size), *end = joined;
    for (size_t i = 0; i < words.count; i++)
        end = stpcpy(stpcpy(end, i ? between : ""), words.items[i]);
    return joined;
}

Words words_split(const char *whole, const char *separators) {
    Words words = {0};
    char *rest = NULL;
    for (char *word = strtok_r(text("%s", whole), separators, &rest); word;
         word = strtok_r(NULL, separators, &rest))
        append(&words, word);
    return words;
}
