#include "mutate.h"

#include "base/alloc.h"
#include "ptx/lexer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
static const char *const words[] = {
#define ARITHMETIC(name, operands) #name,
#include "ptx/arithmetic.def"
#define MODIFIER(name) "." #name,
#include "ptx/modifiers.def"
#define TYPE(id, name, bits, class) name,
    TYPES(TYPE)
    "0", "1", "3", "-1", "16", "255", "65536", "131072", "524288", "4194304", "2147483647",
    "2147483648", "4294967295", "-9223372036854775808", "0f7FC00000", "1e9", "0xFF00(",
    "[]", "[65536]", "<4194304>", "+4", "+2147483647", "!", "_", "|", "\"", "/*",
};
// clang-format on

static size_t below(unsigned *seed, size_t limit) { return (size_t)rand_r(seed) % limit; }

static Token token_in(const Ptx *ptx, unsigned *seed) {
    Lexer lexer;
    lexer_seek(&lexer, ptx->text + below(seed, ptx->length + 1));
    lexer_seek(&lexer, lexer.token.text + lexer.token.length);  // the first may be cut
    return lexer.token;
}

static Token line_in(const Ptx *ptx, unsigned *seed) {
    const char *start = strchrnul(ptx->text + below(seed, ptx->length + 1), '\n');
    return (Token){.text = start, .length = (int)(strchrnul(start + !!*start, '\n') - start)};
}

static Token word(unsigned *seed) {
    Lexer lexer;
    const char *text = words[below(seed, COUNT_OF(words))];
    lexer_seek(&lexer, text);
    return (Token){lexer.token.kind, text, (int)strlen(text)};
}

static Token same_kind(const Ptx *ptx, TokenKind kind, unsigned *seed) {
    Token token;
    int tries = 20;
    do token = below(seed, 2) ? word(seed) : token_in(ptx, seed);
    while (token.kind != kind && --tries);
    return token;
}

static void replace(Ptx *ptx, Token old, Token with) {
    static Ptx edited;
    const int length =
        snprintf(edited.text, sizeof edited.text, "%.*s%.*s%s", (int)(old.text - ptx->text),
                 ptx->text, with.length, with.text, old.text + old.length);
    ptx->length = MIN((size_t)length, MOST_PTX_BYTES);
    memcpy(ptx->text, edited.text, ptx->length + 1);
}

void mutate(Ptx *ptx, unsigned seed) {
    const Token token = token_in(ptx, &seed), line = line_in(ptx, &seed), nothing = {.text = ""};
    switch (below(&seed, 8)) {
    case 0: replace(ptx, token, nothing); break;
    case 1: replace(ptx, line, nothing); break;
    case 2: replace(ptx, (Token){.text = token.text}, word(&seed)); break;
    case 3: replace(ptx, (Token){.text = line.text}, line_in(ptx, &seed)); break;
    default: replace(ptx, token, same_kind(ptx, token.kind, &seed)); break;
    }
}
