#include "ptx/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_part(char c) { return isalnum((unsigned char)c) || c == '_' || c == '$'; }

static const char *skip_blanks(const char *c) {
    for (;;) {
        if (isspace((unsigned char)*c)) {
            c++;
        } else if (c[0] == '/' && c[1] == '/') {
            c += strcspn(c, "\n");
        } else if (c[0] == '/' && c[1] == '*') {
            const char *end = strstr(c + 2, "*/");
            c = end ? end + 2 : c + strlen(c);
        } else {
            return c;
        }
    }
}

static const char *end_of_number(const char *c) {
    const bool decimal = c[0] != '0' || !isalpha((unsigned char)c[1]);
    while (isalnum((unsigned char)*c) || *c == '.') {
        const bool exponent = decimal && tolower((unsigned char)*c) == 'e';
        c += exponent && (c[1] == '-' || c[1] == '+') ? 2 : 1;
    }
    return c;
}

void lexer_seek(Lexer *lexer, const char *text) {
    const char *start = skip_blanks(text), *c = start;
    TokenKind kind = TOKEN_PUNCTUATION;
    if (!*c) {
        kind = TOKEN_END;
    } else if (isdigit((unsigned char)*c)) {
        kind = TOKEN_NUMBER;
        c = end_of_number(c);
    } else if (*c == '"') {
        kind = TOKEN_STRING;
        for (c++; *c && *c != '"'; c++)
            if (*c == '\\' && c[1]) c++;
        if (*c) c++;
    } else if (*c == '.' || *c == '%' || is_word_part(*c)) {
        kind = *c == '.' ? TOKEN_DOTTED : TOKEN_NAME;
        for (c++; is_word_part(*c) || (kind == TOKEN_DOTTED && c[0] == ':' && c[1] == ':');)
            c += *c == ':' ? 2 : 1;
    } else {
        c++;
    }
    lexer->token = (Token){kind, start, (int)(c - start)};
}

void lexer_fail(Lexer *lexer, const char *why) {
    lexer->error = text_of("%s at `%.*s`", why, lexer->token.length, lexer->token.text);
    longjmp(*lexer->on_error, 1);
}

bool token_is(Token token, const char *text) {
    return token.text[0] == text[0] && strncmp(token.text, text, (size_t)token.length) == 0 &&
           !text[token.length];
}

Token take(Lexer *lexer) {
    const Token token = lexer->token;
    if (token.kind == TOKEN_END) lexer_fail(lexer, "the text ends early");
    lexer_seek(lexer, token.text + token.length);
    return token;
}

bool take_if(Lexer *lexer, const char *text) {
    if (!token_is(lexer->token, text)) return false;
    take(lexer);
    return true;
}

void expect(Lexer *lexer, const char *text) {
    if (!take_if(lexer, text)) lexer_fail(lexer, text_of("expected `%s`", text).text);
}

Token take_name(Lexer *lexer) {
    if (lexer->token.kind != TOKEN_NAME) lexer_fail(lexer, "expected a name");
    return take(lexer);
}

static Number read_literal(Token token) {
    const int prefix = token.length > 2 && token.text[0] == '0' ? tolower(token.text[1] & 127) : 0;
    if (prefix == 'f') return (Number){strtoull(token.text + 2, NULL, 16), TYPE_F32};
    if (prefix == 'd') return (Number){strtoull(token.text + 2, NULL, 16), TYPE_F64};
    if (prefix == 'b') return (Number){strtoull(token.text + 2, NULL, 2), TYPE_S64};
    char *end;
    Number number = {strtoull(token.text, &end, 0), TYPE_S64};
    if (*end == '.' || *end == 'e' || *end == 'E') {
        const double value = strtod(token.text, NULL);
        memcpy(&number.bits, &value, sizeof value);
        number.type = TYPE_F64;
    }
    return number;
}

Number take_number(Lexer *lexer) {
    const bool negative = take_if(lexer, "-");
    if (lexer->token.kind != TOKEN_NUMBER) lexer_fail(lexer, "expected a number");
    Number number = read_literal(take(lexer));
    if (negative && number.type == TYPE_S64)
        number.bits = -number.bits;
    else if (negative)
        number.bits ^= 1ull << (types[number.type].bits - 1);
    return number;
}

uint32_t take_count(Lexer *lexer, uint32_t most) {
    const Number number = take_number(lexer);
    if (number.bits > most) lexer_fail(lexer, "a number is too large");
    return (uint32_t)number.bits;
}

Type take_type(Lexer *lexer) {
    for (Type type = TYPE_PRED; type != TYPE_COUNT; type++)
        if (take_if(lexer, types[type].name)) return type;
    return TYPE_NONE;
}

void skip_past(Lexer *lexer, const char *punctuation) {
    while (lexer->token.kind != TOKEN_END && !take_if(lexer, punctuation)) take(lexer);
}

uint64_t number_as(Number number, Type type) {
    if (number.type == type || (type != TYPE_F32 && type != TYPE_F64)) return number.bits;
    union {
        uint64_t bits;
        double wide;
    } d = {number.bits};
    union {
        uint32_t bits;
        float narrow;
    } f = {(uint32_t)number.bits};
    if (number.type == TYPE_S64) d.wide = (double)(int64_t)number.bits;
    if (number.type == TYPE_F32) d.wide = f.narrow;
    f.narrow = (float)d.wide;
    return type == TYPE_F32 ? f.bits : d.bits;
}
