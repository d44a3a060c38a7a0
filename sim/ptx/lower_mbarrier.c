// Lowers mbarrier, which cuda::barrier uses in shared memory, to atomics that the checkers know.
//
// The object's low word counts every arrival so far, and its high word is how many make a phase. An
// arrival returns the object as it was, so that and the object itself each give a phase's number.
#include "ptx/lower.h"

static void access_object(Lowering *l, Opcode op, Term address, Value operand, Value result) {
    Operand rows[4] = {0, 0, operand.low, operand.high};
    l->current.type = TYPE_U64;
    l->current.bytes = 8;
    l->current.strength = has(&l->current, MOD_init) ? PLAIN : BLOCK_ATOMIC;
    set_address(l, address, has(&l->current, MOD_shared), rows);
    emit_rows(l, op, (const Operand[]){result.low, result.high}, op == OP_STORE ? 0 : 2, rows,
              op == OP_LOAD ? 2 : 4);
}

static Operand phase_of(Lowering *l, Value object) {
    const Operand phase = new_register(l);
    EMIT(l, OP_DIV_U, phase, object.low, object.high);
    return phase;
}

// The copies of cp.async.mbarrier.arrive are done by now, and it only counts with .noinc.
static void lower_arrival(Lowering *l) {
    Instruction *in = &l->current;
    const bool after_copies = has(in, MOD_async);
    const Term state = after_copies ? (Term){.kind = TERM_SINK} : take_argument(l).terms[0];
    const Term address = take_argument(l).terms[0];
    Value count = constant_value(l, !after_copies || has(in, MOD_noinc));
    if (!token_is(l->lexer.token, ";")) count.low = take_source(l, TYPE_U32).low;
    set_modifier(in, MOD_add);
    if (!has(in, MOD_relaxed)) set_modifier(in, MOD_release);
    access_object(l, OP_ATOMIC, address, count, result_rows(l, &state));
}

static void lower_test(Lowering *l) {
    Instruction *in = &l->current;
    const Operand is_over = result_rows(l, take_argument(l).terms).low, changed = new_register(l);
    const Term address = take_argument(l).terms[0];
    const Value awaited = take_source(l, TYPE_B64), object = {new_register(l), new_register(l)};
    if (!token_is(l->lexer.token, ";")) take_argument(l);  // how long it may sleep
    if (!has(in, MOD_relaxed)) set_modifier(in, MOD_acquire);
    access_object(l, OP_LOAD, address, object, object);
    const Operand phase = has(in, MOD_parity) ? awaited.low : phase_of(l, awaited);
    EMIT(l, OP_XOR, changed, phase_of(l, object), phase);
    EMIT(l, OP_SIGN_EXTEND, is_over, changed)->immediate = 1;
}

void lower_mbarrier(Lowering *l) {
    const Instruction *in = &l->current;
    if (has(in, MOD_arrive)) {
        lower_arrival(l);
    } else if (has(in, MOD_test_wait) || has(in, MOD_try_wait)) {
        lower_test(l);
    } else if (has(in, MOD_init)) {
        const Term address = take_argument(l).terms[0];
        const Value object = {constant(l, 0), take_source(l, TYPE_U32).low};
        access_object(l, OP_STORE, address, object, object);
    } else {
        take_argument(l);  // .inval
    }
}
