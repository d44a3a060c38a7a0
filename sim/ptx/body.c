// Lowers a function's body: its scopes, declarations, labels and line directives.
#include "ptx/lower.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_LOCAL_BYTES = 512 << 10, MOST_NESTING = 256, MOST_INSTRUCTIONS = 1 << 21 };

static void bind(Lowering *l, Symbol *symbol) {
    symbol->hidden = symbol->name->symbol;
    symbol->name->symbol = symbol;
    PUSH(l->bound, symbol);
}

uint32_t new_local(Lowering *l, uint32_t bytes, uint32_t alignment) {
    const uint32_t start = ROUND_UP(l->function->local_bytes, alignment);
    if ((uint64_t)start + bytes > MOST_LOCAL_BYTES)
        lexer_fail(&l->lexer, "the local variables are too large");
    l->function->local_bytes = start + bytes;
    return start;
}

static void declare(Lowering *l, Symbol *symbol) {
    if (symbol->kind == SYMBOL_REGISTER || symbol->kind == SYMBOL_PARAMETER) {
        if (rows_of(symbol) > (symbol->family ? 2 : MOST_CALL_ROWS))
            lexer_fail(&l->lexer, "a register is too large");
        symbol->index = new_registers(l, rows_of(symbol) * MAX(symbol->family, 1));
    } else if (symbol->kind == SYMBOL_LOCAL) {
        symbol->index = l->stack_start = new_local(l, symbol->bytes, symbol->alignment);
    }
    bind(l, symbol);
}

static void open_scope(Lowering *l) {
    PUSH(l->bound, NULL);
    PUSH(l->parents, l->scope);
    l->scope = (uint32_t)l->parents.count - 1;
}

static void close_scope(Lowering *l) {
    for (Symbol *symbol; (symbol = l->bound.items[--l->bound.count]);)
        symbol->name->symbol = symbol->hidden;
    l->scope = l->parents.items[l->scope];
}

static LineId take_place(Lowering *l, bool *in_library) {
    const FileId file = module_file(l->module, take_count(&l->lexer, INT_MAX));
    const uint32_t number = take_count(&l->lexer, INT_MAX);
    take_number(&l->lexer);
    *in_library = file == LIBRARY_FILE;
    return line_id(file, number);
}

// Code inlined from a header keeps the line that called it: the one that `inlined_at` gives, or
// else the last of the student's lines before it.
static void take_location(Lowering *l) {
    LineId line = take_place(l, &l->current.in_library);
    l->has_locations = true;
    l->statement_start = l->function->code.count;
    l->has_no_line = line == NO_LINE && !l->current.in_library;
    while (take_if(&l->lexer, ",")) {
        if (take_if(&l->lexer, "inlined_at")) {
            bool caller_in_library;
            const LineId caller = take_place(l, &caller_in_library);
            if (line == NO_LINE) line = caller;
        } else {
            expect(&l->lexer, "function_name");
            take(&l->lexer);
            if (take_if(&l->lexer, "+")) take_number(&l->lexer);
        }
    }
    if (l->function->code.count == 0 && l->function->line == NO_LINE) l->function->line = line;
    if (line != NO_LINE) l->current.line = line;
}

static bool take_label(Lowering *l) {
    const Token token = l->lexer.token;
    if (token.kind != TOKEN_NAME) return false;
    take(&l->lexer);
    if (!take_if(&l->lexer, ":")) {
        lexer_seek(&l->lexer, token.text);
        return false;
    }
    if (take_if(&l->lexer, ".callprototype") || take_if(&l->lexer, ".calltargets") ||
        take_if(&l->lexer, ".branchtargets")) {
        skip_past(&l->lexer, ";");
        return true;
    }
    Name *name = module_name(l->module, token);
    Label *label = ARENA_NEW(&l->module->arena, Label);
    *label = (Label){name, l->scope, l->label_count++, name->label};
    name->label = label;
    PUSH(l->labels, label);
    emit_rows(l, OP_LABEL, NO_ROWS, NO_ROWS)->immediate = (int32_t)label->number;
    return true;
}

static void take_statement(Lowering *l) {
    Symbol shape = {0};
    if (l->function->code.count > MOST_INSTRUCTIONS) lexer_fail(&l->lexer, "too many instructions");
    if (take_if(&l->lexer, ".loc")) {
        take_location(l);
    } else if (take_if(&l->lexer, ".pragma")) {
        skip_past(&l->lexer, ";");
    } else if (take_declaration(&l->lexer, &shape)) {
        if (shape.kind > SYMBOL_SHARED) lexer_fail(&l->lexer, "a variable is inside a function");
        do declare(l, take_declarator(l->module, &l->lexer, &shape));
        while (take_if(&l->lexer, ","));
        expect(&l->lexer, ";");
    } else if (!take_if(&l->lexer, ";") && !take_label(l)) {
        if (l->lexer.token.kind == TOKEN_END) lexer_fail(&l->lexer, "the text ends early");
        lower_instruction(l);
    }
}

static const Label *find_label(const Lowering *l, const LabelUse *use) {
    for (uint32_t scope = use->scope; scope > 0; scope = l->parents.items[scope])
        for (const Label *label = use->name->label; label; label = label->next)
            if (label->scope == scope) return label;
    return NULL;
}

// Results are built in ordinary registers, and `ret` copies them to the rows after the arguments.
static void declare_parameters(Lowering *l) {
    FOR_EACH(parameter, l->function->parameters) declare(l, *parameter);
    FOR_EACH(result, l->function->results) new_registers(l, rows_of(*result));
    l->pinned_count = l->register_count;
    FOR_EACH(result, l->function->results) declare(l, *result);
    l->carry = new_register(l);
}

static bool take_body(Lowering *l) {
    if (setjmp(*l->lexer.on_error)) return false;
    declare_parameters(l);
    lexer_seek(&l->lexer, l->function->body);
    int depth = 0;
    do {
        if (take_if(&l->lexer, "{")) {
            if (++depth > MOST_NESTING) lexer_fail(&l->lexer, "braces nest too deeply");
            open_scope(l);
        } else if (take_if(&l->lexer, "}")) {
            depth--;
            close_scope(l);
        } else {
            take_statement(l);
        }
    } while (depth > 0);
    lower_ret(l);

    FOR_EACH(use, l->label_uses) {
        const Label *label = find_label(l, use);
        if (!label) lexer_fail(&l->lexer, "a branch has no label");
        l->function->code.items[use->branch].immediate = (int32_t)label->number;
    }
    hide_math_branches(l);
    return true;
}

void lower_function(Module *module, Function *function) {
    if (function->code.count) return;
    jmp_buf on_error;
    Lowering l = {.module = module, .function = function, .lexer.on_error = &on_error};
    open_scope(&l);
    if (!function->body || !take_body(&l)) {
        const Text name = source_name(function->symbol->name->text);
        function->code.count = 0;
        emit_unsupported(&l, function->body
                                 ? text_of("`%s` (%s)", name.text, l.lexer.error.text)
                                 : text_of("`%s`, a device function from elsewhere,", name.text));
    }
    while (l.bound.count) close_scope(&l);
    FOR_EACH(label, l.labels)(*label)->name->label = NULL;

    arrange_blocks(&l);
    simplify(&l);
    assign_rows(&l);

    free(l.constants.items);
    free(l.bound.items);
    free(l.parents.items);
    free(l.labels.items);
    free(l.label_uses.items);
    table_free(&l.constant_numbers);
}
