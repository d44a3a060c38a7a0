// Reads declarations of registers, parameters and variables, and their initial values.
#include "ptx/address.h"
#include "ptx/module.h"

#include <string.h>

enum { MOST_REGISTERS = 1 << 22, MOST_ALIGNMENT = 1 << 16 };
#define MOST_VARIABLE_BYTES (1u << 31)

static bool take_space(Lexer *lexer, SymbolKind *kind) {
    static const char *const spaces[] = {
        [SYMBOL_REGISTER] = ".reg",  [SYMBOL_PARAMETER] = ".param", [SYMBOL_LOCAL] = ".local",
        [SYMBOL_SHARED] = ".shared", [SYMBOL_GLOBAL] = ".global",   [SYMBOL_CONSTANT] = ".const",
    };
    for (SymbolKind k = 0; k < COUNT_OF(spaces); k++) {
        if (spaces[k] && take_if(lexer, spaces[k])) {
            *kind = k;
            return true;
        }
    }
    return false;
}

bool take_declaration(Lexer *lexer, Symbol *shape) {
    if (!take_space(lexer, &shape->kind)) return false;
    if (take_if(lexer, ".attribute")) {
        expect(lexer, "(");
        expect(lexer, ".managed");
        expect(lexer, ")");
        shape->is_managed = true;
    }
    if (take_if(lexer, ".align")) shape->alignment = take_count(lexer, MOST_ALIGNMENT);
    shape->type = take_type(lexer);
    if (shape->type == TYPE_NONE) lexer_fail(lexer, "a type is not simulated");
    shape->bytes = types[shape->type].bits / 8;
    shape->alignment = MAX(shape->alignment, shape->bytes);

    // What a pointer parameter points to is a hint for the compiler.
    if (take_if(lexer, ".ptr")) {
        SymbolKind target;
        take_space(lexer, &target);
        if (take_if(lexer, ".align")) take_number(lexer);
    }
    return true;
}

Symbol *take_declarator(Module *module, Lexer *lexer, const Symbol *shape) {
    Symbol *symbol = ARENA_NEW(&module->arena, Symbol);
    *symbol = *shape;
    symbol->name = module_name(module, take_name(lexer));
    if (take_if(lexer, "<")) {
        symbol->family = take_count(lexer, MOST_REGISTERS);
        expect(lexer, ">");
    }
    while (take_if(lexer, "[")) {
        const uint32_t most = MOST_VARIABLE_BYTES / MAX(symbol->bytes, 1);
        symbol->bytes *= token_is(lexer->token, "]") ? 0 : take_count(lexer, most);
        expect(lexer, "]");
    }
    if (symbol->kind == SYMBOL_SHARED && !symbol->is_extern) {
        if (module->shared_array_count + 1 == MOST_SHARED_ARRAYS)
            lexer_fail(lexer, "one file has too many shared arrays");
        symbol->index = ++module->shared_array_count;
    }
    return symbol;
}

uint64_t symbol_address(Module *module, Symbol *symbol) {
    if (symbol->kind == SYMBOL_SHARED) return shared_address(symbol->index);
    if (symbol->kind == SYMBOL_FUNCTION) return tagged(TAG_FUNCTION, symbol->function->number);
    if (!symbol->address) module->place(module, symbol);
    return symbol->address;
}

// `name`, `generic(name)`, and either plus an offset.
static uint64_t take_initial_address(Module *module, Lexer *lexer) {
    const bool generic = take_if(lexer, "generic");
    if (generic) expect(lexer, "(");
    Symbol *symbol = module_name(module, take_name(lexer))->symbol;
    while (symbol && symbol->kind < SYMBOL_GLOBAL) symbol = symbol->hidden;
    if (!symbol) lexer_fail(lexer, "an unknown name");
    if (generic) expect(lexer, ")");
    return symbol_address(module, symbol) + (take_if(lexer, "+") ? take_number(lexer).bits : 0);
}

static uint64_t take_initial_value(Module *module, Lexer *lexer, Type type) {
    if (lexer->token.kind == TOKEN_NAME) return take_initial_address(module, lexer);
    const Number number = take_number(lexer);
    if (!take_if(lexer, "(")) return number_as(number, type);

    // 0xFF00(name) is the byte of an address under the mask.
    const uint64_t address = take_initial_address(module, lexer);
    expect(lexer, ")");
    return number.bits ? (address & number.bits) >> __builtin_ctzll(number.bits) : 0;
}

static void take_initializer(Module *module, Lexer *lexer, const Symbol *variable, uint8_t *bytes) {
    const size_t step = types[variable->type].bits / 8;
    for (size_t at = 0; !take_if(lexer, ";");) {
        if (take_if(lexer, "{") || take_if(lexer, "}") || take_if(lexer, ",")) continue;
        if (at + step > variable->bytes) lexer_fail(lexer, "too many values");
        const uint64_t value = take_initial_value(module, lexer, variable->type);
        memcpy(bytes + at, &value, step);
        at += step;
    }
}

bool variable_initialize(Module *module, const Symbol *variable, uint8_t *bytes) {
    if (!variable->initializer) return true;
    jmp_buf on_error;
    Lexer lexer = {.on_error = &on_error};
    if (setjmp(on_error)) return false;
    lexer_seek(&lexer, variable->initializer);
    take_initializer(module, &lexer, variable, bytes);
    return true;
}
