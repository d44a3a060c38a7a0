// Lowers moves, address conversions, loads, stores, atomics and fences.
#include "ptx/address.h"
#include "ptx/lower.h"

// Copies `bits` bits from bit `at` of a run of rows to the low end of a value.
static Value extract(Lowering *l, const Operand *rows, unsigned at, unsigned bits) {
    Value value = {rows[at / 32], bits == 64 ? rows[at / 32 + 1] : constant(l, 0)};
    if (at % 32) {
        value.low = new_register(l);
        EMIT(l, OP_SHR_U, value.low, rows[at / 32], constant(l, at % 32));
    }
    return value;
}

// The reverse: writes a value's low `bits` bits at bit `at` of a run of registers. With `fresh`,
// values come in order and the first in each row need keep nothing.
static void insert(Lowering *l, const Operand *rows, unsigned at, unsigned bits, Value value,
                   bool fresh) {
    const Operand row = rows[at / 32];
    if (bits >= 32 || (fresh && at % 32 == 0)) {
        EMIT(l, OP_MOV, row, value.low);
        if (bits == 64) EMIT(l, OP_MOV, rows[at / 32 + 1], value.high);
        return;
    }
    EMIT(l, OP_INSERT, row, row, value.low, constant(l, ((1u << bits) - 1) << at % 32))->immediate =
        (int32_t)(at % 32);
}

static void pack(Lowering *l, const Operand *rows, unsigned at, const Argument *values, Type type,
                 bool fresh) {
    for (unsigned i = 0; i < values->count; i++)
        insert(l, rows, at + i * types[type].bits, types[type].bits,
               read_term(l, &values->terms[i], type), fresh);
}

static void unpack(Lowering *l, const Operand *rows, unsigned at, const Argument *to, Type type) {
    for (unsigned i = 0; i < to->count; i++)
        emit_extended(l, &to->terms[i],
                      extract(l, rows, at + i * types[type].bits, types[type].bits), type);
}

static Type part_type(Lowering *l, unsigned parts) {
    const unsigned bits = types[l->current.type].bits / parts;
    if (parts != 2 && parts != 4) lexer_fail(&l->lexer, "an odd vector");
    return bits == 32 ? TYPE_B32 : bits == 16 ? TYPE_B16 : TYPE_B8;
}

void lower_mov(Lowering *l) {
    const Type type = l->current.type;
    const Argument to = take_argument(l), from = take_argument(l);
    if (to.count > 1 && from.count > 1) lexer_fail(&l->lexer, "a move between vectors");
    Value value = {new_register(l), new_register(l)};
    if (from.count > 1)
        pack(l, (const Operand[]){value.low, value.high}, 0, &from, part_type(l, from.count), true);
    else
        value = read_term(l, from.terms, type);
    if (to.count > 1)
        unpack(l, (const Operand[]){value.low, value.high}, 0, &to, part_type(l, to.count));
    else
        emit_extended(l, to.terms, value, types[type].bits == 64 ? TYPE_B64 : TYPE_B32);
}

static Value generic_from_shared(Lowering *l, Operand address) {
    const Value generic = {address, new_register(l)};
    EMIT(l, OP_SHARED_HIGH, generic.high, address);
    return generic;
}

void lower_cvta(Lowering *l) {
    const Argument to = take_argument(l);
    Value address = take_source(l, TYPE_U64);
    if (has(&l->current, MOD_shared))
        address = has(&l->current, MOD_to) ? (Value){address.low, constant(l, 0)}
                                           : generic_from_shared(l, address.low);
    emit_extended(l, to.terms, address, TYPE_B64);
}

void lower_isspacep(Lowering *l) {
    const Instruction *in = &l->current;
    if (has(in, MOD_const)) lexer_fail(&l->lexer, "constant addresses look global here");
    const AddressTag wanted = has(in, MOD_shared)  ? TAG_SHARED
                              : has(in, MOD_local) ? TAG_LOCAL
                              : has(in, MOD_param) ? TAG_PARAMETER
                                                   : TAG_GLOBAL;
    const Operand result = result_rows(l, take_argument(l).terms).low, tag = new_register(l);
    const Value address = take_source(l, TYPE_U64);
    EMIT(l, OP_SHR_U, tag, address.high, constant(l, 28));
    EMIT(l, OP_EQ, result, tag, constant(l, wanted));
}

void set_address(Lowering *l, Term term, bool is_shared, Operand *rows) {
    const int32_t offset = term.offset == (int32_t)term.offset ? (int32_t)term.offset : 0;
    term.offset -= offset;
    Value address = read_term(l, &term, TYPE_U64);
    if (is_shared || (term.symbol && term.symbol->kind == SYMBOL_SHARED)) {
        // A 32-bit address wraps, and only with its offset does it name the right array.
        const Operand sum = offset ? new_register(l) : address.low;
        if (offset) EMIT(l, OP_ADD, sum, address.low, constant(l, (uint32_t)offset));
        address = generic_from_shared(l, sum);
    } else {
        l->current.immediate = offset;
    }
    rows[0] = address.low;
    rows[1] = address.high;
}

// Sets the pattern's size and strength, and returns how many rows the data takes.
static unsigned describe_access(Lowering *l, unsigned values, bool is_atomic) {
    Instruction *in = &l->current;
    in->bytes = (uint8_t)(values * types[in->type].bits / 8);
    if (in->bytes > 4 * MOST_RESULTS || (in->bytes & (in->bytes - 1)))
        lexer_fail(&l->lexer, "an access of this size");
    if (is_atomic || has(in, MOD_relaxed) || has(in, MOD_acquire) || has(in, MOD_release))
        in->strength = has(in, MOD_cta) || has(in, MOD_cluster) ? BLOCK_ATOMIC : DEVICE_ATOMIC;
    else if (has(in, MOD_volatile))
        in->strength = VOLATILE;
    return (in->bytes + 3u) / 4;
}

static void skip_cache_policy(Lowering *l) {
    if (has(&l->current, MOD_L2) && !token_is(l->lexer.token, ";")) take_argument(l);
}

// Finds the rows of a parameter that an access touches, and returns its first bit in them.
static unsigned parameter_rows(Lowering *l, const Term *address, Operand *rows) {
    const Symbol *parameter = address->symbol;
    const int64_t bytes = l->current.bytes;
    if (address->offset < 0 || address->offset > 4 * (int64_t)rows_of(parameter) - bytes ||
        address->offset % MIN(bytes, 4))
        lexer_fail(&l->lexer, "an access outside a parameter");
    const bool of_kernel = parameter->kind == SYMBOL_KERNEL_PARAMETER;
    const uint32_t start = (uint32_t)address->offset + (of_kernel ? parameter->index : 0);
    for (uint32_t i = 0; i < (bytes + 3) / 4; i++) {
        rows[i] = of_kernel ? new_register(l) : register_operand(parameter->index + start / 4 + i);
        if (of_kernel)
            emit_rows(l, OP_PARAMETER, ROWS(rows[i]), NO_ROWS)->immediate =
                (int32_t)(start + 4 * i);
    }
    return of_kernel ? 0 : start % 4 * 8;
}

static bool names(const Term *term, SymbolKind kind) {
    return term->symbol && term->symbol->kind == kind;
}

void lower_ld(Lowering *l) {
    const Argument to = take_argument(l);
    const Term address = take_argument(l).terms[0];
    skip_cache_policy(l);
    const unsigned count = describe_access(l, to.count, false);
    Operand rows[MOST_RESULTS] = {0}, where[2];
    unsigned first_bit = 0;
    if (names(&address, SYMBOL_PARAMETER) || names(&address, SYMBOL_KERNEL_PARAMETER)) {
        first_bit = parameter_rows(l, &address, rows);
        note_call_result(l, &to);
    } else {
        for (unsigned i = 0; i < count; i++) rows[i] = new_register(l);
        set_address(l, address, has(&l->current, MOD_shared), where);
        emit_rows(l, OP_LOAD, rows, count, where, 2);
    }
    unpack(l, rows, first_bit, &to, l->current.type);
}

// Only moves and address arithmetic lie between the stores of a run.
static StoreRole join_run(Lowering *l) {
    if (l->has_no_line) return COPY_LOOP;
    for (size_t at = l->function->code.count; at-- > l->statement_start;) {
        Instruction *in = &l->function->code.items[at];
        if (in->op == OP_STORE) {
            if (in->role == LONE_STORE) in->role = FIRST_OF_RUN;
            return REST_OF_RUN;
        }
        if (in->op != OP_MOV && in->op != OP_ADD64 && in->op != OP_LOCAL_ADDRESS) break;
    }
    return LONE_STORE;
}

void lower_st(Lowering *l) {
    Term address = take_argument(l).terms[0];
    Argument from = take_argument(l);
    skip_cache_policy(l);
    join_made_vector(l, &address, &from);
    if (has(&l->current, MOD_async)) lexer_fail(&l->lexer, "a store to another block");
    const unsigned count = describe_access(l, from.count, false);
    Operand rows[2 + MOST_RESULTS] = {0};
    if (names(&address, SYMBOL_PARAMETER)) {
        const unsigned first_bit = parameter_rows(l, &address, rows);
        pack(l, rows, first_bit, &from, l->current.type, address.symbol->bytes == l->current.bytes);
        return;
    }
    for (unsigned i = 0; i < count; i++) rows[2 + i] = new_register(l);
    pack(l, rows + 2, 0, &from, l->current.type, true);
    set_address(l, address, has(&l->current, MOD_shared), rows);
    l->current.role = join_run(l);
    emit_rows(l, OP_STORE, NO_ROWS, rows, 2 + count);
}

// The operand's rows follow the address, and compare-and-swap's new value follows those.
static void lower_atomic(Lowering *l, const Argument *to) {
    const Term address = take_argument(l).terms[0];
    const Argument operand = take_argument(l);
    const unsigned count = describe_access(l, operand.count, true);
    const bool swaps = has(&l->current, MOD_cas);
    if ((swaps && count > 2) || (to && to->count != operand.count) || has(&l->current, MOD_async))
        lexer_fail(&l->lexer, "an atomic of this form");
    Operand rows[MOST_SOURCES] = {0}, old[MOST_RESULTS] = {0};
    const unsigned sources = 2 + (swaps ? 2 * count : count);
    for (unsigned i = 0; i < count; i++) old[i] = new_register(l);
    for (unsigned i = 2; i < sources; i++) rows[i] = new_register(l);
    pack(l, rows + 2, 0, &operand, l->current.type, true);
    if (swaps)
        insert(l, rows + 2 + count, 0, types[l->current.type].bits, take_source(l, l->current.type),
               true);
    skip_cache_policy(l);
    set_address(l, address, has(&l->current, MOD_shared), rows);
    emit_rows(l, OP_ATOMIC, old, count, rows, sources);
    if (to) unpack(l, old, 0, to, l->current.type);
}

void lower_atom(Lowering *l) {
    const Argument to = take_argument(l);
    lower_atomic(l, &to);
}

void lower_red(Lowering *l) { lower_atomic(l, NULL); }

static void lower_async_copy(Lowering *l) {
    const Operand to = take_source(l, TYPE_U32).low;
    const Term from = take_argument(l).terms[0];
    const uint32_t bytes = take_count(&l->lexer, 16);
    take_if(&l->lexer, ",");
    l->current.type = TYPE_B32;
    describe_access(l, MAX(bytes / 4, 1), false);

    // Then may come how many bytes to read, or a predicate that says to read none.
    Operand rows[4] = {0, 0, to, constant(l, bytes)};
    while (!token_is(l->lexer.token, ";")) {
        const Term term = take_argument(l).terms[0];
        if (is_wide_register(&term)) continue;  // a cache policy
        rows[3] = read_term(l, &term, TYPE_U32).low;
        if (term.symbol && term.symbol->type == TYPE_PRED) {
            const Operand ignored = rows[3];
            rows[3] = new_register(l);
            EMIT(l, OP_SELECT, rows[3], constant(l, 0), constant(l, bytes), ignored);
        }
    }
    set_address(l, from, false, rows);
    emit_rows(l, OP_COPY_ASYNC, NO_ROWS, rows, 4);
}

void lower_cp(Lowering *l) {
    const Instruction *in = &l->current;
    if (has(in, MOD_prefetch)) {
        lower_hint(l);
    } else if (has(in, MOD_bulk)) {
        lexer_fail(&l->lexer, "a bulk copy");
    } else if (has(in, MOD_mbarrier)) {
        emit_rows(l, OP_COPY_COMMIT, NO_ROWS, NO_ROWS);
        emit_rows(l, OP_COPY_WAIT, NO_ROWS, NO_ROWS);
        lower_mbarrier(l);
    } else if (has(in, MOD_wait_group)) {
        const uint32_t groups = take_count(&l->lexer, INT16_MAX);
        emit_rows(l, OP_COPY_WAIT, NO_ROWS, NO_ROWS)->immediate = (int32_t)groups;
    } else if (has(in, MOD_commit_group) || has(in, MOD_wait_all)) {
        emit_rows(l, OP_COPY_COMMIT, NO_ROWS, NO_ROWS);
        if (has(in, MOD_wait_all)) emit_rows(l, OP_COPY_WAIT, NO_ROWS, NO_ROWS);
    } else {
        lower_async_copy(l);
    }
}

void lower_fence(Lowering *l) {
    Instruction *in = &l->current;
    in->strength = has(in, MOD_cta) || has(in, MOD_cluster) ? BLOCK_ATOMIC : DEVICE_ATOMIC;
    emit_rows(l, OP_FENCE, NO_ROWS, NO_ROWS);
}
