// PTX text as tokens. A dot starts a new word, so `ld.param.u32` is three tokens.
//
// A syntax error jumps to `on_error`, which whoever reads must have set.
#ifndef SIM_LEXER_H
#define SIM_LEXER_H

#include "ptx/code.h"

#include <setjmp.h>

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_DOTTED,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_PUNCTUATION
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    int length;
} Token;

typedef struct {
    Token token;  // the next one to take
    jmp_buf *on_error;
    Text error;
} Lexer;

// A literal: `type` is TYPE_F32 or TYPE_F64 for those, and TYPE_S64 for any integer.
typedef struct {
    uint64_t bits;
    Type type;
} Number;

// Reads from `text` on, up to its terminating zero.
void lexer_seek(Lexer *lexer, const char *text);
_Noreturn void lexer_fail(Lexer *lexer, const char *why);

bool token_is(Token token, const char *text);
Token take(Lexer *lexer);
bool take_if(Lexer *lexer, const char *text);
void expect(Lexer *lexer, const char *text);
Token take_name(Lexer *lexer);
Number take_number(Lexer *lexer);
uint32_t take_count(Lexer *lexer, uint32_t most);

// TYPE_NONE, and nothing taken, if the next token names no type.
Type take_type(Lexer *lexer);

// Skips past the next `punctuation`, or to the end.
void skip_past(Lexer *lexer, const char *punctuation);

// The bits of a literal where the instruction wants `type`.
uint64_t number_as(Number number, Type type);

#endif
