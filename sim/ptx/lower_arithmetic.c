// Lowers arithmetic. The common forms have opcodes that work on whole rows; all others become
// OP_SCALAR, which is slower and knows every modifier.
#include "ptx/lower.h"

#include <string.h>

static const char *const signatures[] = {
#define ARITHMETIC(name, operands) operands,
#include "ptx/arithmetic.def"
#undef ARITHMETIC
};

typedef struct {
    Argument result;
    Value source[4];
    unsigned count;
} Operands;

static Type operand_type(const Instruction *in, char letter) {
    switch (letter) {
    case 's': return in->source_type;
    case 'u': return TYPE_U32;
    case 'p': return TYPE_PRED;
    case 'w': return has(in, MOD_wide) ? TYPE_B64 : in->type;
    default: return in->type;
    }
}

static bool lower_comparison(Lowering *l, const Operands *o) {
    const Instruction *in = &l->current;
    const unsigned relations = accepted_relations(in);
    const bool is_signed = types[in->type].class == CLASS_SIGNED;
    const Operand result = result_rows(l, o->result.terms).low;
    const Value a = o->source[0], b = o->source[1];
    if (o->count > 2 || o->result.count > 1) return false;
    if (in->type == TYPE_F32) {
        EMIT(l, OP_COMPARE_F32, result, a.low, b.low)->immediate = (int32_t)relations;
    } else if (types[in->type].bits == 64) {
        const Opcode op = in->type == TYPE_F64 ? OP_COMPARE_F64 : OP_COMPARE64;
        EMIT(l, op, result, a.low, a.high, b.low, b.high)->immediate = (int32_t)relations;
    } else if (types[in->type].class == CLASS_FLOAT) {
        return false;
    } else {
        const Operand x = extended(l, a.low, in->type), y = extended(l, b.low, in->type);
        const Opcode less = is_signed ? OP_LT_S : OP_LT_U, at_most = is_signed ? OP_LE_S : OP_LE_U;
        const Opcode op = relations == EQUAL              ? OP_EQ
                          : relations == (LESS | GREATER) ? OP_NE
                          : relations & EQUAL             ? at_most
                                                          : less;
        EMIT(l, op, result, relations & GREATER ? y : x, relations & GREATER ? x : y);
    }
    return true;
}

// Instructions that treat each bit alone, and so each row of a value alone.
static bool lower_bitwise(Lowering *l, const Operands *o) {
    const Arithmetic what = l->current.arithmetic;
    if (what != DO_and && what != DO_or && what != DO_xor && what != DO_not && what != DO_selp)
        return false;
    const Opcode op = what == DO_and ? OP_AND : what == DO_or ? OP_OR : OP_XOR;
    const Value d = result_rows(l, o->result.terms), a = o->source[0];
    const Value b = what == DO_not ? constant_value(l, UINT64_MAX) : o->source[1];
    for (unsigned high = 0; high <= (types[l->current.type].bits == 64); high++) {
        const Operand to = high ? d.high : d.low, x = high ? a.high : a.low;
        if (what == DO_selp)
            EMIT(l, OP_SELECT, to, x, high ? b.high : b.low, o->source[2].low);
        else
            EMIT(l, op, to, x, high ? b.high : b.low);
    }
    return true;
}

// Finds the row opcode for an instruction; OP_SCALAR if it has none.
static Opcode row_opcode(const Instruction *in) {
    enum { SIGNED_32, UNSIGNED_32, INTEGER_64, FLOAT_32, FLOAT_64, COLUMNS };
    static const Opcode opcodes[ARITHMETIC_COUNT][COLUMNS] = {
        [DO_add] = {OP_ADD, OP_ADD, OP_ADD64, OP_ADD_F32, OP_ADD_F64},
        [DO_sub] = {OP_SUB, OP_SUB, OP_SUB64, OP_SUB_F32, OP_SUB_F64},
        [DO_mul] = {OP_MUL, OP_MUL, OP_MUL64, OP_MUL_F32, OP_MUL_F64},
        [DO_mad] = {OP_MAD, OP_MAD},
        [DO_fma] = {[FLOAT_32] = OP_FMA_F32, OP_FMA_F64},
        [DO_div] = {OP_DIV_S, OP_DIV_U, [FLOAT_32] = OP_DIV_F32, OP_DIV_F64},
        [DO_rem] = {OP_REM_S, OP_REM_U},
        [DO_min] = {OP_MIN_S, OP_MIN_U, [FLOAT_32] = OP_MIN_F32},
        [DO_max] = {OP_MAX_S, OP_MAX_U, [FLOAT_32] = OP_MAX_F32},
        [DO_abs] = {[FLOAT_32] = OP_ABS_F32, OP_ABS_F64},
        [DO_neg] = {[FLOAT_32] = OP_NEG_F32, OP_NEG_F64},
        [DO_sqrt] = {[FLOAT_32] = OP_SQRT_F32, OP_SQRT_F64},
        [DO_rcp] = {[FLOAT_32] = OP_RCP_F32},
        [DO_rsqrt] = {[FLOAT_32] = OP_RSQRT_F32},
        [DO_shl] = {OP_SHL, OP_SHL, OP_SHL64},
        [DO_shr] = {OP_SHR_S, OP_SHR_U, OP_SHR64_U},
    };
    const TypeInfo type = types[in->type];
    Opcode op;
    if (type.class != CLASS_FLOAT)
        op = opcodes[in->arithmetic][type.bits == 64              ? INTEGER_64
                                     : type.class == CLASS_SIGNED ? SIGNED_32
                                                                  : UNSIGNED_32];
    else if (in->type == TYPE_F32 || in->type == TYPE_F64)
        op = opcodes[in->arithmetic][type.bits == 64 ? FLOAT_64 : FLOAT_32];
    else
        return OP_SCALAR;
    if (op == OP_SHR64_U && type.class == CLASS_SIGNED) return OP_SCALAR;
    return op == OP_MOV || has(in, MOD_hi) ? OP_SCALAR : op;
}

static Opcode conversion_opcode(const Instruction *in) {
    const Type from = in->source_type, to = in->type;
    if (has(in, MOD_rzi)) return from == TYPE_F32 && to == TYPE_S32 ? OP_F32_TO_S32 : OP_SCALAR;
    if (to == TYPE_F32 && from == TYPE_U32) return OP_U32_TO_F32;
    if (to == TYPE_F32 && from == TYPE_S32) return OP_S32_TO_F32;
    if (to == TYPE_F64 && from == TYPE_S32) return OP_S32_TO_F64;
    if (to == TYPE_F64 && from == TYPE_F32) return OP_F32_TO_F64;
    return to == TYPE_F32 && from == TYPE_F64 ? OP_F64_TO_F32 : OP_SCALAR;
}

static bool lower_wide_product(Lowering *l, const Operands *o) {
    const Instruction *in = &l->current;
    if (types[in->type].bits != 32) return false;
    const Value d = result_rows(l, o->result.terms), c = o->source[2];
    const Value product = o->count > 2 ? (Value){new_register(l), new_register(l)} : d;
    emit_rows(l, in->type == TYPE_S32 ? OP_MUL_WIDE_S : OP_MUL_WIDE_U,
              ROWS(product.low, product.high), ROWS(o->source[0].low, o->source[1].low));
    if (o->count > 2)
        emit_rows(l, OP_ADD64, ROWS(d.low, d.high), ROWS(product.low, product.high, c.low, c.high));
    return true;
}

static bool lower_integer_conversion(Lowering *l, const Operands *o) {
    const Type to = l->current.type, from = l->current.source_type;
    if (types[to].class == CLASS_FLOAT || types[from].class == CLASS_FLOAT) return false;
    Value value = o->source[0];
    if (types[to].bits <= types[from].bits) {
        emit_extended(l, o->result.terms, value, to);
    } else if (types[to].bits == 64) {
        emit_extended(l, o->result.terms, value, from);
    } else {
        value.low = extended(l, value.low, from);
        emit_extended(l, o->result.terms, value, to);
    }
    return true;
}

// Rows know the default rounding, and a few modifiers. An approximation may as well be exact. Rows
// flush after rounding, which is too late for a product or quotient just below the normal range.
static bool has_other_modifier(const Instruction *in) {
    const Arithmetic what = in->arithmetic;
    const bool may_flush = in->type == TYPE_F32 && what != DO_cvt && what != DO_setp &&
                           what != DO_mul && what != DO_fma && !(what == DO_div && has(in, MOD_rn));
    for (Modifier m = MOD_rz; m <= MOD_noftz; m++)
        if (has(in, m) && m != MOD_approx && m != MOD_full && m != MOD_rzi &&
            !(m == MOD_ftz && may_flush))
            return true;
    return has(in, MOD_cc);
}

static Operand flushed(Lowering *l, Operand row) {
    const Operand result = new_register(l);
    EMIT(l, OP_FLUSH_F32, result, row);
    return result;
}

static bool lower_to_rows(Lowering *l, const Operands *o) {
    const Instruction *in = &l->current;
    if (has_other_modifier(in) || element_type(in->type) != in->type) return false;
    if (in->arithmetic == DO_setp) return lower_comparison(l, o);
    if (in->arithmetic == DO_cvt && lower_integer_conversion(l, o)) return true;
    if (has(in, MOD_wide)) return lower_wide_product(l, o);
    if (lower_bitwise(l, o)) return true;

    const Opcode op = in->arithmetic == DO_cvt ? conversion_opcode(in) : row_opcode(in);
    if (op == OP_SCALAR) return false;
    const bool wide = types[in->type].bits == 64;
    const Value d = result_rows(l, o->result.terms);
    Operand rows[MOST_SOURCES];
    size_t count = 0;
    for (unsigned i = 0; i < o->count; i++) {
        const Type type = operand_type(in, signatures[in->arithmetic][i + 1]);
        const Operand low = extended(l, o->source[i].low, type);
        rows[count++] = has(in, MOD_ftz) ? flushed(l, low) : low;
        if (types[type].bits == 64) rows[count++] = o->source[i].high;
    }
    emit_rows(l, op, (const Operand[]){d.low, d.high}, wide ? 2 : 1, rows, count);
    if (has(in, MOD_ftz)) EMIT(l, OP_FLUSH_F32, d.low, d.low);
    return true;
}

// In unoptimised code `add %rd, %SP, K` is the address of the local variable that starts at K.
// Its size is not known yet; simplify() fills it in.
static bool lower_variable_address(Lowering *l, const Argument *result) {
    if (!l->module->is_debug || !take_if(&l->lexer, "%SP")) return false;
    expect(&l->lexer, ",");
    const uint32_t offset = l->stack_start + take_count(&l->lexer, l->function->local_bytes);
    const Value d = result_rows(l, result->terms);
    emit_rows(l, OP_LOCAL_ADDRESS, ROWS(d.low, d.high), NO_ROWS)->immediate = (int32_t)offset;
    return true;
}

static size_t fewest_sources(Arithmetic arithmetic) {
    if (arithmetic == DO_cvt) return 1;
    return arithmetic == DO_set || arithmetic == DO_setp ? 2 : strlen(signatures[arithmetic]) - 1;
}

void lower_arithmetic(Lowering *l, Arithmetic arithmetic) {
    Instruction *in = &l->current;
    in->arithmetic = arithmetic;
    Operands o = {.result = take_argument(l)};
    if (arithmetic == DO_add && lower_variable_address(l, &o.result)) return;
    for (unsigned i = 0; i < COUNT_OF(o.source); i++) o.source[i] = constant_value(l, 0);
    for (const char *letter = signatures[arithmetic] + 1; *letter; letter++)
        if (!token_is(l->lexer.token, ";"))
            o.source[o.count++] = take_source(l, operand_type(in, *letter));
    if (o.count < fewest_sources(arithmetic)) lexer_fail(&l->lexer, "an operand is missing");
    if (lower_to_rows(l, &o)) return;

    if (arithmetic == DO_addc || arithmetic == DO_subc || arithmetic == DO_madc)
        o.source[3].low = l->carry;
    const Value d = result_rows(l, o.result.terms), *s = o.source;
    const Operand second = has(in, MOD_cc)      ? l->carry
                           : o.result.count > 1 ? result_rows(l, &o.result.terms[1]).low
                                                : new_register(l);
    emit_rows(
        l, OP_SCALAR, ROWS(d.low, d.high, second),
        ROWS(s[0].low, s[0].high, s[1].low, s[1].high, s[2].low, s[2].high, s[3].low, s[3].high));
}
