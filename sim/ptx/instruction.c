// Reads an instruction's guard, name and modifiers, and hands it to the code that lowers it.
#include "ptx/lower.h"

#include <string.h>

static const struct {
    const char *name;
    Lowerer *lower;
} lowerers[] = {
    {"mov", lower_mov},
    {"ld", lower_ld},
    {"st", lower_st},
    {"bra", lower_bra},
    {"call", lower_call},
    {"ret", lower_ret},
    {"cvta", lower_cvta},
    {"isspacep", lower_isspacep},
    {"ldu", lower_ld},
    {"atom", lower_atom},
    {"red", lower_red},
    {"cp", lower_cp},
    {"fence", lower_fence},
    {"membar", lower_fence},
    {"exit", lower_exit},
    {"trap", lower_trap},
    {"brkpt", lower_trap},
    {"bar", lower_bar},
    {"barrier", lower_bar},
    {"mbarrier", lower_mbarrier},
    {"shfl", lower_shfl},
    {"vote", lower_vote},
    {"match", lower_match},
    {"redux", lower_redux},
    {"activemask", lower_activemask},
    {"nanosleep", lower_hint},
    {"prefetch", lower_hint},
    {"prefetchu", lower_hint},
    {"pmevent", lower_hint},
    {"createpolicy", lower_hint},
    {"griddepcontrol", lower_hint},  // launches never overlap here
};

static const char *const arithmetic_names[] = {
#define ARITHMETIC(name, operands) #name,
#include "ptx/arithmetic.def"
#undef ARITHMETIC
};

static const char *const modifier_names[] = {
#define MODIFIER(name) "." #name,
#include "ptx/modifiers.def"
#undef MODIFIER
};

void emit_unsupported(Lowering *l, Text what) {
    emit_rows(l, OP_UNSUPPORTED, NO_ROWS, NO_ROWS)->immediate = (int32_t)l->function->excuses.count;
    PUSH(l->function->excuses, what);
}

// A hint changes no value. A cache policy is never looked at, so any bits will do for one.
void lower_hint(Lowering *l) {
    while (l->lexer.token.kind == TOKEN_DOTTED)
        if (token_is(take(&l->lexer), ".b64"))
            emit_extended(l, take_argument(l).terms, constant_value(l, 0), TYPE_B64);
    while (!token_is(l->lexer.token, ";")) take(&l->lexer);
}

static void take_modifier(Lowering *l) {
    Instruction *in = &l->current;
    const Type type = take_type(&l->lexer);
    if (type != TYPE_NONE) {
        if (in->type == TYPE_NONE)
            in->type = type;
        else if (in->source_type == TYPE_NONE)
            in->source_type = type;
        else if (type != in->source_type && type != TYPE_B32)
            lexer_fail(&l->lexer, "sources of two types");
        return;
    }
    // What follows `::` tunes a cache, or names this block or its cluster, which is the same here.
    Token token = l->lexer.token;
    const char *colon = memchr(token.text, ':', (size_t)token.length);
    if (colon) token.length = (int)(colon - token.text);
    for (Modifier m = 0; m < MODIFIER_COUNT; m++) {
        if (!token_is(token, modifier_names[m])) continue;
        set_modifier(in, m);
        take(&l->lexer);
        return;
    }
    lexer_fail(&l->lexer, "an unknown modifier");
}

static void lower_unguarded(Lowering *l) {
    const Token name = take_name(&l->lexer);
    Lowerer *lower = NULL;
    for (size_t i = 0; i < COUNT_OF(lowerers) && !lower; i++)
        if (token_is(name, lowerers[i].name)) lower = lowerers[i].lower;
    while (lower != lower_hint && l->lexer.token.kind == TOKEN_DOTTED) take_modifier(l);
    if (lower) {
        lower(l);
        return;
    }
    for (Arithmetic a = 0; a != ARITHMETIC_COUNT; a++) {
        if (!token_is(name, arithmetic_names[a])) continue;
        lower_arithmetic(l, a);
        return;
    }
    lexer_fail(&l->lexer, "an unknown instruction");
}

static bool try_lowering(Lowering *l) {
    jmp_buf on_error, *outer = l->lexer.on_error;
    l->lexer.on_error = &on_error;
    if (setjmp(on_error)) {
        l->lexer.on_error = outer;
        return false;
    }
    lower_unguarded(l);
    expect(&l->lexer, ";");
    l->lexer.on_error = outer;
    return true;
}

// A guard becomes a branch around its instruction, so nothing after this needs to know of guards.
void lower_instruction(Lowering *l) {
    l->current = (Instruction){.line = l->current.line, .in_library = l->current.in_library};
    const bool guarded = take_if(&l->lexer, "@");
    const uint32_t after = guarded ? l->label_count++ : 0;
    if (guarded) {
        const Term guard = take_term(l);
        const Operand truth = read_term(l, &guard, TYPE_PRED).low;
        emit_rows(l, OP_BRANCH_UNLESS, NO_ROWS, ROWS(truth))->immediate = (int32_t)after;
    }

    const char *start = l->lexer.token.text;
    const size_t code_before = l->function->code.count, uses_before = l->label_uses.count;
    if (!try_lowering(l)) {
        l->function->code.count = code_before;
        l->label_uses.count = uses_before;
        const int name = (int)strcspn(start, " \t\r\n;");
        if (strstr(l->lexer.error.text, "an unknown name"))
            emit_unsupported(l, text_of("`%.*s` with %s", name, start, l->lexer.error.text));
        else
            emit_unsupported(l, text_of("the instruction `%.*s`", name, start));
        lexer_seek(&l->lexer, start);
        skip_past(&l->lexer, ";");
    }
    if (guarded) emit_rows(l, OP_LABEL, NO_ROWS, NO_ROWS)->immediate = (int32_t)after;
}
