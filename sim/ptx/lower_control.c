// Lowers branches, calls, barriers and the warp's collectives.
#include "ptx/address.h"
#include "ptx/lower.h"

#include <string.h>

void lower_bra(Lowering *l) {
    Name *name = module_name(l->module, take_name(&l->lexer));
    PUSH(l->label_uses, (LabelUse){l->function->code.count, name, l->scope});
    emit_rows(l, OP_JUMP, NO_ROWS, NO_ROWS);
}

void lower_exit(Lowering *l) { emit_rows(l, OP_EXIT, NO_ROWS, NO_ROWS); }
void lower_trap(Lowering *l) { emit_rows(l, OP_TRAP, NO_ROWS, NO_ROWS); }

void lower_ret(Lowering *l) {
    uint32_t row = l->pinned_count;
    FOR_EACH(result, l->function->results) row -= rows_of(*result);
    FOR_EACH(result, l->function->results) {
        for (uint32_t i = 0; i < rows_of(*result); i++)
            EMIT(l, OP_MOV, register_operand(row++), register_operand((*result)->index + i));
    }
    emit_rows(l, l->function->is_kernel ? OP_EXIT : OP_RETURN, NO_ROWS, NO_ROWS);
}

// Takes a call's list of parameters, and moves each to or from the outgoing rows from `row` on.
static uint32_t move_parameters(Lowering *l, uint32_t row, bool are_results) {
    while (!take_if(&l->lexer, ")")) {
        const Symbol *parameter = take_term(l).symbol;
        if (!parameter || parameter->kind > SYMBOL_PARAMETER || parameter->family ||
            row + rows_of(parameter) > MOST_CALL_ROWS)
            lexer_fail(&l->lexer, "expected a parameter");
        for (uint32_t i = 0; i < rows_of(parameter); i++, row++) {
            const Operand inside = register_operand(parameter->index + i);
            const Operand outside = register_operand(FIRST_OUTGOING + row);
            EMIT(l, OP_MOV, are_results ? inside : outside, are_results ? outside : inside);
        }
        take_if(&l->lexer, ",");
    }
    l->function->outgoing_rows = MAX(l->function->outgoing_rows, row);
    return row;
}

static bool lower_builtin(Lowering *l, const Function *callee) {
    static const char *const builtins[] = {
        [BUILTIN_PRINTF] = "vprintf",
        [BUILTIN_ASSERT] = "__assertfail",
        [BUILTIN_MALLOC] = "malloc",
        [BUILTIN_FREE] = "free",
    };
    for (Builtin b = 0; b < COUNT_OF(builtins) && !callee->body; b++) {
        if (strcmp(callee->symbol->name->text, builtins[b]) != 0) continue;
        emit_rows(l, OP_BUILTIN, NO_ROWS, NO_ROWS)->immediate = (int32_t)b;
        return true;
    }
    return false;
}

// call (results), function, (arguments), prototype;
void lower_call(Lowering *l) {
    Lexer *lexer = &l->lexer;
    const char *results = take_if(lexer, "(") ? lexer->token.text : NULL;
    if (results) {
        skip_past(lexer, ")");
        expect(lexer, ",");
    }
    const Term target = take_term(l);
    const uint32_t rows =
        take_if(lexer, ",") && take_if(lexer, "(") ? move_parameters(l, 0, false) : 0;
    while (!token_is(lexer->token, ";")) take(lexer);

    const Function *callee = target.symbol ? target.symbol->function : NULL;
    note_call(l, callee);
    if (!callee || !lower_builtin(l, callee)) {
        l->function->calls_indirectly |= !callee;
        const Value address = callee ? constant_value(l, tagged(TAG_FUNCTION, callee->number))
                                     : read_term(l, &target, TYPE_U64);
        emit_rows(l, OP_CALL, NO_ROWS, ROWS(address.low, address.high));
    }
    if (results) {
        const char *end = lexer->token.text;
        lexer_seek(lexer, results);
        move_parameters(l, rows, true);
        lexer_seek(lexer, end);
    }
}

void lower_bar(Lowering *l) {
    const Instruction *in = &l->current;
    if (has(in, MOD_cluster)) lexer_fail(&l->lexer, "a cluster's barrier");
    if (has(in, MOD_warp)) {
        const Operand mask = take_source(l, TYPE_B32).low;
        emit_rows(l, OP_WARP_SYNC, NO_ROWS, ROWS(mask));
        return;
    }
    const bool reduces = has(in, MOD_red);
    const Operand result = reduces ? result_rows(l, take_argument(l).terms).low : 0;
    Operand rows[3] = {take_source(l, TYPE_U32).low, constant(l, 0), constant(l, 0)};
    while (!token_is(l->lexer.token, ";")) {
        const Term term = take_argument(l).terms[0];
        const bool is_vote = reduces && token_is(l->lexer.token, ";");
        rows[is_vote ? 2 : 1] = read_term(l, &term, is_vote ? TYPE_PRED : TYPE_U32).low;
    }
    emit_rows(l, OP_BARRIER, &result, reduces, rows, COUNT_OF(rows));
}

// Every collective has the same rows: the mask, a value of two rows, and a shuffle's lane and
// clamp. Its results are a value and a predicate.
static void lower_collective(Lowering *l, Opcode op, Type value_type) {
    if (!has(&l->current, MOD_sync)) lexer_fail(&l->lexer, "a collective without a mask");
    const Argument to = take_argument(l);
    const Value value = take_source(l, value_type);
    const Operand lane = op == OP_SHUFFLE ? take_source(l, TYPE_B32).low : constant(l, 0);
    const Operand clamp = op == OP_SHUFFLE ? take_source(l, TYPE_B32).low : constant(l, 0);
    const Operand mask = take_source(l, TYPE_B32).low;
    const Operand result = result_rows(l, to.terms).low;
    const Operand truth = to.count > 1 ? result_rows(l, &to.terms[1]).low : new_register(l);
    emit_rows(l, op, ROWS(result, truth), ROWS(mask, value.low, value.high, lane, clamp));
}

void lower_shfl(Lowering *l) { lower_collective(l, OP_SHUFFLE, TYPE_B32); }
void lower_vote(Lowering *l) { lower_collective(l, OP_VOTE, TYPE_PRED); }
void lower_match(Lowering *l) { lower_collective(l, OP_MATCH, l->current.type); }
void lower_redux(Lowering *l) { lower_collective(l, OP_REDUCE, l->current.type); }

void lower_activemask(Lowering *l) {
    const Operand result = result_rows(l, take_argument(l).terms).low;
    emit_rows(l, OP_SPECIAL, ROWS(result), NO_ROWS)->immediate = SPECIAL_ACTIVE_LANES;
}
