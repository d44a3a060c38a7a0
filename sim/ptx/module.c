// Reads the top level of a module.
#include "ptx/module.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARAMETER_BYTES = 1 << 16, MOST_BLOCK_EXTENT = 1 << 10 };

static const char reserved_name[] = "%reserved_smem_offset_1";

Name *module_name(Module *module, Token token) {
    const size_t length = (size_t)token.length;
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 131 + (unsigned char)token.text[i];
    const uint32_t index = table_intern(&module->name_hashes, hash, module->names.count);
    if (index == module->names.count) PUSH(module->names, NULL);

    Name **link = &module->names.items[index];
    for (; *link; link = &(*link)->same_hash)
        if (token_is(token, (*link)->text)) return *link;
    *link = ARENA_NEW(&module->arena, Name);
    (*link)->text = arena_string(&module->arena, token.text, length);
    return *link;
}

Symbol *module_find(Module *module, const char *name) {
    return module_name(module, (Token){TOKEN_NAME, name, (int)strlen(name)})->symbol;
}

FileId module_file(const Module *module, uint32_t number) {
    const uint32_t file = table_find(&module->file_numbers, number);
    return file == TABLE_MISSING ? LIBRARY_FILE : file;
}

// The path is a C string literal, with bytes outside ASCII in octal.
static void take_file(Module *module, Lexer *lexer) {
    const uint32_t number = take_count(lexer, INT_MAX);
    const Token quoted = take(lexer);
    char path[PATH_MAX];
    size_t length = 0;
    for (int i = 1; i < quoted.length - 1 && length + 1 < sizeof path; i++) {
        const char *c = &quoted.text[i];
        if (*c == '\\' && strspn(c + 1, "01234567") >= 3) {
            path[length++] = (char)((c[1] - '0') << 6 | (c[2] - '0') << 3 | (c[3] - '0'));
            i += 3;
        } else {
            path[length++] = quoted.text[*c == '\\' ? ++i : i];
        }
    }
    path[length] = '\0';
    table_intern(&module->file_numbers, number, file_id(path));
    while (take_if(lexer, ",")) take_number(lexer);
}

// Bodies and debug sections are most of a module, so this does without tokens.
static void skip_braces(Lexer *lexer) {
    const char *c = lexer->token.text;
    if (*c != '{') lexer_fail(lexer, "expected `{`");
    for (int depth = 0; *(c += strcspn(c, "{}/\"")); c++) {
        if (*c == '{') depth++;
        if (*c == '}' && --depth == 0) {
            lexer_seek(lexer, c + 1);
            return;
        }
        if (*c == '"' || (*c == '/' && (c[1] == '/' || c[1] == '*'))) {
            lexer_seek(lexer, c);
            c = lexer->token.text + (*c == '"' ? lexer->token.length : 0) - 1;
        }
    }
    lexer_fail(lexer, "a brace is never closed");
}

static void take_parameters(Module *module, Lexer *lexer, Function *function, bool are_results) {
    if (!take_if(lexer, "(")) return;
    while (!take_if(lexer, ")")) {
        Symbol shape = {0};
        if (!take_declaration(lexer, &shape) || shape.kind > SYMBOL_PARAMETER)
            lexer_fail(lexer, "expected a parameter");
        Symbol *parameter = take_declarator(module, lexer, &shape);
        const uint32_t offset = ROUND_UP(function->parameter_bytes, parameter->alignment);
        function->parameter_bytes = offset + parameter->bytes;
        if (function->parameter_bytes > MOST_PARAMETER_BYTES || parameter->family)
            lexer_fail(lexer, "the parameters are too large");
        if (function->is_kernel) {
            parameter->kind = SYMBOL_KERNEL_PARAMETER;
            parameter->index = offset;
        }
        if (are_results)
            PUSH(function->results, parameter);
        else
            PUSH(function->parameters, parameter);
        take_if(lexer, ",");
    }
}

static void take_function(Module *module, Lexer *lexer, bool is_kernel) {
    Function *function = ARENA_NEW(&module->arena, Function);
    function->number = (uint32_t)module->functions.count;
    function->is_kernel = is_kernel;
    PUSH(module->functions, function);
    if (!is_kernel) take_parameters(module, lexer, function, true);
    Name *name = module_name(module, take_name(lexer));
    take_parameters(module, lexer, function, false);

    while (!token_is(lexer->token, "{") && !token_is(lexer->token, ";")) {
        if (take_if(lexer, ".maxntid") || take_if(lexer, ".reqntid")) {
            function->most_threads = take_count(lexer, MOST_BLOCK_EXTENT);
            while (take_if(lexer, ","))
                function->most_threads *= take_count(lexer, MOST_BLOCK_EXTENT);
        } else if (take_if(lexer, ".pragma")) {
            skip_past(lexer, ";");
        } else {
            take(lexer);
        }
    }
    if (!take_if(lexer, ";")) {
        function->body = lexer->token.text;
        skip_braces(lexer);
    }

    // A definition takes the place of the declarations before it.
    if (!name->symbol || name->symbol->kind != SYMBOL_FUNCTION) {
        name->symbol = ARENA_NEW(&module->arena, Symbol);
        *name->symbol = (Symbol){.kind = SYMBOL_FUNCTION, .name = name, .function = function};
    }
    if (function->body) name->symbol->function = function;
    function->symbol = name->symbol;
}

static void take_variable(Module *module, Lexer *lexer, const Symbol *shape) {
    if (shape->kind < SYMBOL_SHARED) lexer_fail(lexer, "a variable is outside any function");
    Symbol *variable = take_declarator(module, lexer, shape);
    variable->name->symbol = variable;
    PUSH(module->variables, variable);
    if (take_if(lexer, "=")) variable->initializer = lexer->token.text;
    while (!take_if(lexer, ";")) {
        const Token token = take(lexer);
        const Symbol *named = token.kind == TOKEN_NAME ? module_name(module, token)->symbol : NULL;
        if (named && named->function) named->function->address_taken = true;
    }
}

static void take_top_level(Module *module, Lexer *lexer) {
    Symbol shape = {.is_extern = take_if(lexer, ".extern")};
    if (take_if(lexer, ".visible") || take_if(lexer, ".weak") || take_if(lexer, ".common")) return;
    if (take_if(lexer, ".version") || take_if(lexer, ".address_size")) {
        take_number(lexer);
    } else if (take_if(lexer, ".target")) {
        do module->is_debug |= token_is(take(lexer), "debug");
        while (take_if(lexer, ","));
    } else if (take_if(lexer, ".file")) {
        take_file(module, lexer);
    } else if (take_if(lexer, ".section")) {
        take(lexer);
        skip_braces(lexer);
    } else if (take_if(lexer, ".pragma")) {
        skip_past(lexer, ";");
    } else if (token_is(lexer->token, ".entry") || token_is(lexer->token, ".func")) {
        take_function(module, lexer, token_is(take(lexer), ".entry"));
    } else if (take_declaration(lexer, &shape)) {
        take_variable(module, lexer, &shape);
    } else {
        lexer_fail(lexer, "an unknown directive");
    }
}

static bool read_all(Module *module, Lexer *lexer) {
    if (setjmp(*lexer->on_error)) return false;
    while (lexer->token.kind != TOKEN_END) take_top_level(module, lexer);
    return true;
}

Module *module_read(const char *text, PlaceVariable *place, Text *error) {
    Module *module = NEW(Module, 1);
    module->place = place;
    Name *reserved =
        module_name(module, (Token){TOKEN_NAME, reserved_name, sizeof reserved_name - 1});
    reserved->symbol = module->reserved_shared = ARENA_NEW(&module->arena, Symbol);
    *reserved->symbol = (Symbol){.kind = SYMBOL_SHARED,
                                 .name = reserved,
                                 .bytes = RESERVED_SHARED_BYTES,
                                 .alignment = 16,
                                 .index = ++module->shared_array_count};
    jmp_buf on_error;
    Lexer lexer = {.on_error = &on_error};
    lexer_seek(&lexer, text);
    if (read_all(module, &lexer)) return module;
    *error = lexer.error;
    module_free(module);
    return NULL;
}

void module_free(Module *module) {
    FOR_EACH(each, module->functions) {
        Function *function = *each;
        free(function->parameters.items);
        free(function->results.items);
        free(function->code.items);
        free(function->uses.items);
        free(function->excuses.items);
        free_plane(function->constants, function->constant_count * sizeof(Row));
    }
    free(module->functions.items);
    free(module->variables.items);
    free(module->names.items);
    table_free(&module->name_hashes);
    table_free(&module->file_numbers);
    arena_free(&module->arena);
    free(module);
}
