// Turns an instruction's operands into rows.
#include "ptx/address.h"
#include "ptx/lower.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

uint32_t rows_of(const Symbol *symbol) { return MAX((symbol->bytes + 3) / 4, 1); }

uint32_t new_registers(Lowering *l, uint32_t count) {
    if (count > FIRST_OUTGOING / 4 - l->register_count) lexer_fail(&l->lexer, "too many registers");
    l->register_count += count;
    return l->register_count - count;
}

Operand new_register(Lowering *l) { return register_operand(new_registers(l, 1)); }

Operand constant(Lowering *l, uint32_t bits) {
    const uint32_t index = table_intern(&l->constant_numbers, bits, l->constants.count);
    if (index == l->constants.count) PUSH(l->constants, bits);
    return constant_operand(index);
}

Value constant_value(Lowering *l, uint64_t bits) {
    return (Value){constant(l, (uint32_t)bits), constant(l, (uint32_t)(bits >> 32))};
}

Instruction *emit_rows(Lowering *l, Opcode op, const Operand *dst, size_t dst_count,
                       const Operand *src, size_t src_count) {
    Instruction in = l->current;
    in.op = op;
    in.dst_count = (uint8_t)dst_count;
    in.src_count = (uint8_t)src_count;
    for (size_t i = 0; i < dst_count; i++) in.dst[i] = dst[i];
    for (size_t i = 0; i < src_count; i++) in.src[i] = src[i];
    PUSH(l->function->code, in);
    return &l->function->code.items[l->function->code.count - 1];
}

static bool take_special(Lowering *l, Term *term) {
    static const struct {
        const char *name;
        Special special;
    } specials[] = {
        {"%tid", SPECIAL_TID},
        {"%ntid", SPECIAL_NTID},
        {"%ctaid", SPECIAL_CTAID},
        {"%nctaid", SPECIAL_NCTAID},
        {"%laneid", SPECIAL_LANE},
        {"%warpid", SPECIAL_WARP},
        {"%lanemask_eq", SPECIAL_LANES_EQ},
        {"%lanemask_lt", SPECIAL_LANES_LT},
        {"%lanemask_le", SPECIAL_LANES_LE},
        {"%lanemask_gt", SPECIAL_LANES_GT},
        {"%lanemask_ge", SPECIAL_LANES_GE},
        {"%smid", SPECIAL_SM},
        {"%nsmid", SPECIAL_SM_COUNT},
        {"%clock", SPECIAL_CLOCK},
        {"%clock64", SPECIAL_CLOCK},
        {"%globaltimer", SPECIAL_CLOCK},
        {"%dynamic_smem_size", SPECIAL_DYNAMIC_SHARED_BYTES},
        {"%envreg1", SPECIAL_WORKSPACE_HIGH},
        {"%envreg2", SPECIAL_WORKSPACE_LOW},
    };
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        if (!take_if(&l->lexer, specials[i].name)) continue;
        term->kind = TERM_SPECIAL;
        term->special = specials[i].special;
        if (term->special >= SPECIAL_LANE || take_if(&l->lexer, ".x")) return true;
        term->special++;
        if (take_if(&l->lexer, ".y")) return true;
        term->special++;
        expect(&l->lexer, ".z");
        return true;
    }
    return false;
}

// %r5 is a name of its own, or a member of the family %r<N>.
static bool take_symbol(Lowering *l, Term *term) {
    const Token token = l->lexer.token;
    for (Token stem = token; stem.length > 0; stem.length--) {
        const bool whole = stem.length == token.length;
        const unsigned long member = whole ? 0 : strtoul(token.text + stem.length, NULL, 10);
        for (Symbol *s = module_name(l->module, stem)->symbol; s; s = s->hidden) {
            if (whole ? s->family > 0 : member >= s->family) continue;
            term->symbol = s;
            term->member = (uint32_t)member;
            take(&l->lexer);
            return true;
        }
        if (!isdigit((unsigned char)token.text[stem.length - 1])) break;
    }
    return false;
}

Term take_term(Lowering *l) {
    Lexer *lexer = &l->lexer;
    Term term = {.negated = take_if(lexer, "!")};
    if (take_if(lexer, "_")) {
        term.kind = TERM_SINK;
    } else if (take_if(lexer, "WARP_SZ")) {
        term = (Term){.kind = TERM_NUMBER, .number = {WARP_SIZE, TYPE_S64}};
    } else if (lexer->token.kind != TOKEN_NAME) {
        term.kind = TERM_NUMBER;
        term.number = take_number(lexer);
    } else if (!take_symbol(l, &term) && !take_special(l, &term)) {
        lexer_fail(lexer, "an unknown name");
    }
    if (take_if(lexer, "+") || token_is(lexer->token, "-"))
        term.offset = (int64_t)take_number(lexer).bits;
    if (term.symbol && (term.symbol->kind == SYMBOL_SHARED || term.symbol->function))
        PUSH(l->function->uses, term.symbol);
    return term;
}

Argument take_argument(Lowering *l) {
    Lexer *lexer = &l->lexer;
    const char *close = take_if(lexer, "[") ? "]" : take_if(lexer, "{") ? "}" : NULL;
    Argument argument = {0};
    do {
        if (argument.count == COUNT_OF(argument.terms)) lexer_fail(lexer, "too many operands");
        argument.terms[argument.count++] = take_term(l);
    } while (take_if(lexer, close ? "," : "|"));
    if (close) expect(lexer, close);
    take_if(lexer, ",");
    return argument;
}

static Value register_rows(const Term *term, Operand otherwise_high) {
    const uint32_t first = term->symbol->index + term->member * rows_of(term->symbol);
    return (Value){register_operand(first),
                   is_wide_register(term) ? register_operand(first + 1) : otherwise_high};
}

bool is_wide_register(const Term *term) {
    return term->symbol && term->symbol->kind == SYMBOL_REGISTER && term->symbol->bytes == 8;
}

static Value local_address_of(Lowering *l, int64_t offset, uint32_t bytes) {
    const Value address = {new_register(l), new_register(l)};
    emit_rows(l, OP_LOCAL_ADDRESS, ROWS(address.low, address.high), ROWS(constant(l, bytes)))
        ->immediate = (int32_t)offset;
    return address;
}

// Taking the address of a function's parameter makes a copy of it in local memory.
static Value spill_parameter(Lowering *l, const Symbol *parameter) {
    const uint32_t start = new_local(l, 4 * rows_of(parameter), 16);
    const Value address = local_address_of(l, start, parameter->bytes);
    for (uint32_t i = 0; i < rows_of(parameter); i++) {
        Instruction *store =
            emit_rows(l, OP_STORE, NO_ROWS,
                      ROWS(address.low, address.high, register_operand(parameter->index + i)));
        store->type = TYPE_B32;
        store->bytes = 4;
        store->immediate = (int32_t)(4 * i);
    }
    return address;
}

static Value read_symbol(Lowering *l, const Term *term) {
    Symbol *symbol = term->symbol;
    switch (symbol->kind) {
    case SYMBOL_REGISTER: return register_rows(term, constant(l, 0));
    case SYMBOL_PARAMETER: return spill_parameter(l, symbol);
    case SYMBOL_KERNEL_PARAMETER: return constant_value(l, tagged(TAG_PARAMETER, symbol->index));
    case SYMBOL_LOCAL: return local_address_of(l, symbol->index, symbol->bytes);
    default:
        if (symbol->kind != SYMBOL_SHARED && symbol->is_extern)
            lexer_fail(&l->lexer, "a variable is defined in another file");
        if (symbol->function) symbol->function->address_taken = true;
        return constant_value(l, symbol_address(l->module, symbol));
    }
}

Value read_term(Lowering *l, const Term *term, Type type) {
    Value value = constant_value(l, 0);
    if (term->kind == TERM_NUMBER) {
        const uint64_t bits = number_as(term->number, type);
        value = constant_value(l, type == TYPE_PRED && bits ? UINT32_MAX : bits);
    } else if (term->kind == TERM_SPECIAL) {
        value.low = new_register(l);
        emit_rows(l, OP_SPECIAL, ROWS(value.low), NO_ROWS)->immediate = (int32_t)term->special;
        if (term->special == SPECIAL_CLOCK) {
            value.high = new_register(l);
            emit_rows(l, OP_SPECIAL, ROWS(value.high), NO_ROWS)->immediate = SPECIAL_CLOCK_HIGH;
        }
    } else if (term->kind == TERM_SYMBOL) {
        value = read_symbol(l, term);
    }
    if (term->offset) {
        const Value step = constant_value(l, (uint64_t)term->offset), base = value;
        value = (Value){new_register(l), new_register(l)};
        emit_rows(l, OP_ADD64, ROWS(value.low, value.high),
                  ROWS(base.low, base.high, step.low, step.high));
    }
    if (term->negated) {
        const Operand truth = value.low;
        value.low = new_register(l);
        EMIT(l, OP_XOR, value.low, truth, constant(l, UINT32_MAX));
    }
    return value;
}

Value take_source(Lowering *l, Type type) {
    const Argument argument = take_argument(l);
    if (argument.count != 1) lexer_fail(&l->lexer, "expected one value");
    return read_term(l, &argument.terms[0], type);
}

Value result_rows(Lowering *l, const Term *term) {
    if (term->kind == TERM_SINK) return (Value){new_register(l), new_register(l)};
    if (!term->symbol || term->symbol->kind != SYMBOL_REGISTER)
        lexer_fail(&l->lexer, "expected a register");
    return register_rows(term, new_register(l));
}

Operand extended(Lowering *l, Operand row, Type type) {
    const unsigned bits = types[type].bits;
    if (bits >= 32) return row;
    const Operand wide = new_register(l);
    if (types[type].class == CLASS_SIGNED)
        EMIT(l, OP_SIGN_EXTEND, wide, row)->immediate = (int32_t)bits;
    else
        EMIT(l, OP_AND, wide, row, constant(l, (1u << bits) - 1));
    return wide;
}

void emit_extended(Lowering *l, const Term *to, Value from, Type type) {
    const Value result = result_rows(l, to);
    const Operand low = extended(l, from.low, type);
    EMIT(l, OP_MOV, result.low, low);
    if (!is_wide_register(to)) return;
    if (types[type].bits == 64)
        EMIT(l, OP_MOV, result.high, from.high);
    else if (types[type].class == CLASS_SIGNED)
        EMIT(l, OP_SHR_S, result.high, low, constant(l, 31));
    else
        EMIT(l, OP_MOV, result.high, constant(l, 0));
}
