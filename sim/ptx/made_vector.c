// With -G, `*p = make_int4(...)` is a store for each member, last to first, where optimised code
// has one store that must be aligned. This joins them again.
//
// Only make_ functions count: another function's result may be more aligned than its type.
#include "ptx/lower.h"

#include <string.h>

void note_call(Lowering *l, const Function *callee) {
    l->calls_make = l->module->is_debug && callee && strstr(callee->symbol->name->text, "make_");
}

void note_call_result(Lowering *l, const Argument *members) {
    if (l->calls_make && members->count > 1) l->made_vector = *members;
}

static bool is_same(Term a, Term b) {
    return a.symbol == b.symbol && a.member == b.member && a.offset == b.offset;
}

static bool take_store(Lowering *l, Term address, Term value) {
    return take_if(&l->lexer, ";") && take_if(&l->lexer, "st") &&
           take_type(&l->lexer) == l->current.type && is_same(take_argument(l).terms[0], address) &&
           is_same(take_argument(l).terms[0], value);
}

void join_made_vector(Lowering *l, Term *address, Argument *from) {
    const Argument *vector = &l->made_vector;
    if (!vector->count || from->count != 1 ||
        !is_same(from->terms[0], vector->terms[vector->count - 1]) || !address->symbol ||
        address->symbol->kind != SYMBOL_REGISTER || address->offset != (int32_t)address->offset)
        return;
    const char *end_of_first = l->lexer.token.text;
    Term start = *address;
    for (unsigned i = vector->count - 1; i-- > 0;) {
        start.offset -= types[l->current.type].bits / 8;
        if (take_store(l, start, vector->terms[i])) continue;
        lexer_seek(&l->lexer, end_of_first);
        return;
    }
    *address = start;
    *from = *vector;
}
