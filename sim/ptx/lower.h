// Shared by the files that lower one function's body.
//
// Lowering names registers freely and leaves labels in the code. Three passes then finish it:
// arrange_blocks(), simplify() and assign_rows().
#ifndef SIM_LOWER_H
#define SIM_LOWER_H

#include "ptx/module.h"

// Registers from here on are the outgoing arguments and results of calls.
enum { FIRST_OUTGOING = 1 << 24, MOST_CALL_ROWS = 1 << 15 };

typedef struct Label {
    Name *name;
    uint32_t scope, number;
    struct Label *next;  // of the same name
} Label;

typedef struct {
    size_t branch;
    Name *name;
    uint32_t scope;
} LabelUse;

typedef struct {
    Operand low, high;
} Value;

// One name or literal among an instruction's operands, plus a constant offset.
typedef enum { TERM_SYMBOL, TERM_NUMBER, TERM_SPECIAL, TERM_SINK } TermKind;
typedef struct {
    TermKind kind;
    Symbol *symbol;
    uint32_t member;  // 5 in %r5
    Number number;
    Special special;
    int64_t offset;
    bool negated;
} Term;

// A term, `[term]`, `{term, ...}` or `term|term`.
typedef struct {
    Term terms[8];
    unsigned count;
} Argument;

typedef struct {
    Module *module;
    Function *function;
    Lexer lexer;
    Instruction current;  // the statement's types, modifiers and line: a pattern for emit()

    size_t statement_start;  // in the code, at the last .loc
    bool has_no_line;        // the compiler made the code up
    bool has_locations;

    bool calls_make;       // the last call was to make_int4 or its like
    Argument made_vector;  // the registers that hold what it returned

    uint32_t register_count, label_count;
    uint32_t pinned_count;  // the first registers are the arguments and results, and stay put
    Operand carry;
    LIST(uint32_t) constants;
    Table constant_numbers;

    LIST(Symbol *) bound;    // in the order of declaration; NULL opens a scope
    LIST(uint32_t) parents;  // of each scope
    uint32_t scope;
    LIST(Label *) labels;
    LIST(LabelUse) label_uses;
    uint32_t stack_start;  // where the frame that %SP points to begins
} Lowering;

// body.c: makes room in the local frame, and returns its offset.
uint32_t new_local(Lowering *l, uint32_t bytes, uint32_t alignment);

// operand.c
uint32_t rows_of(const Symbol *symbol);
uint32_t new_registers(Lowering *l, uint32_t count);
Operand new_register(Lowering *l);
Operand constant(Lowering *l, uint32_t bits);
Value constant_value(Lowering *l, uint64_t bits);
Term take_term(Lowering *l);
Argument take_argument(Lowering *l);  // and the comma after it
Value read_term(Lowering *l, const Term *term, Type type);
Value take_source(Lowering *l, Type type);
Value result_rows(Lowering *l, const Term *term);
bool is_wide_register(const Term *term);

// Appends an instruction. The pointer is good until the next one.
Instruction *emit_rows(Lowering *l, Opcode op, const Operand *dst, size_t dst_count,
                       const Operand *src, size_t src_count);
#define ROWS(...) (const Operand[]){__VA_ARGS__}, COUNT_OF(((const Operand[]){__VA_ARGS__}))
#define NO_ROWS NULL, 0
#define EMIT(l, op, dst, ...) emit_rows(l, op, ROWS(dst), ROWS(__VA_ARGS__))

// Writes the `type` in the low bits of `from` to a register of any width, extended as PTX does.
void emit_extended(Lowering *l, const Term *to, Value from, Type type);
Operand extended(Lowering *l, Operand row, Type type);

// Each takes the operands of one instruction, whose name and modifiers have been read.
typedef void Lowerer(Lowering *l);
void lower_arithmetic(Lowering *l, Arithmetic arithmetic);
Lowerer lower_mov, lower_cvta, lower_isspacep, lower_ld, lower_st, lower_atom, lower_red, lower_cp,
    lower_fence, lower_bra, lower_call, lower_ret, lower_exit, lower_trap, lower_bar,
    lower_mbarrier, lower_shfl, lower_vote, lower_match, lower_redux, lower_activemask, lower_hint;

// Fills two rows and the pattern's offset with a generic address.
void set_address(Lowering *l, Term term, bool is_shared, Operand *rows);

// made_vector.c: may widen a store's operands, and then takes the stores that it replaces.
void note_call(Lowering *l, const Function *callee);
void note_call_result(Lowering *l, const Argument *members);
void join_made_vector(Lowering *l, Term *address, Argument *from);

// math_function.c: wraps a finished body, while branches still name labels.
void hide_math_branches(Lowering *l);

// instruction.c
void lower_instruction(Lowering *l);
void emit_unsupported(Lowering *l, Text what);

// A run of instructions that is entered only at its start.
typedef struct {
    size_t start, end;
    uint32_t successors[2], successor_count;
} BasicBlock;
typedef LIST(BasicBlock) FlowGraph;
FlowGraph flow_graph(const Lowering *l);

void arrange_blocks(Lowering *l);
void simplify(Lowering *l);
void find_bit_fields(Lowering *l);  // a step of simplify()
void assign_rows(Lowering *l);

#endif
