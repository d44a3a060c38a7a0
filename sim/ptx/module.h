// A PTX module: the variables and functions of one compiled file.
//
// Reading a module only notes where each function's body is. A body is lowered when a kernel that
// can reach it is first launched, so a large library costs only what a program uses of it.
#ifndef SIM_MODULE_H
#define SIM_MODULE_H

#include "base/alloc.h"
#include "base/table.h"
#include "ptx/lexer.h"

typedef enum {
    SYMBOL_REGISTER,
    SYMBOL_PARAMETER,  // of a call, kept in registers
    SYMBOL_KERNEL_PARAMETER,
    SYMBOL_LOCAL,
    SYMBOL_SHARED,
    SYMBOL_GLOBAL,
    SYMBOL_CONSTANT,
    SYMBOL_FUNCTION,
} SymbolKind;

typedef struct Symbol Symbol;
typedef struct Function Function;

// One object for each spelling, so that names compare by address.
typedef struct Name {
    const char *text;
    Symbol *symbol;       // what it means in the scope being read
    struct Label *label;  // the labels of this name in the function being lowered
    struct Name *same_hash;
} Name;

struct Symbol {
    SymbolKind kind;
    Name *name;
    Symbol *hidden;  // the outer symbol of the same name
    Type type;
    uint32_t bytes, alignment;
    uint32_t family;  // 70 for %r<70>; 0 for a single name
    uint32_t index;   // its first register, its byte offset, or its shared array's number
    bool is_extern, is_managed;
    const char *initializer;  // the text after `=`
    uint64_t address;         // of a global or constant variable, once it has one
    Function *function;
};

struct Function {
    Symbol *symbol;
    uint32_t number;
    bool is_kernel, address_taken;
    LIST(Symbol *) parameters, results;
    uint32_t parameter_bytes;  // of a kernel
    uint32_t most_threads;     // from __launch_bounds__, or 0
    const char *body;          // NULL if it is only declared

    // Set by lower_function(). A frame holds the arguments, the results, then the registers; the
    // arguments of its own calls follow it, and are the start of the callee's frame.
    LIST(Instruction) code;
    Row *constants;
    uint32_t constant_count, frame_rows, outgoing_rows, local_bytes;
    LineId line;
    LIST(Symbol *) uses;  // the functions and shared arrays that it names
    LIST(Text) excuses;   // what each OP_UNSUPPORTED stands for
    bool calls_indirectly;
};

enum { RESERVED_SHARED_BYTES = 1 << 10 };

typedef struct Module Module;

// Gives a global or constant variable its memory, and sets its `address`.
typedef void PlaceVariable(Module *module, Symbol *variable);

struct Module {
    Arena arena;
    Table name_hashes, file_numbers;
    LIST(Name *) names;
    LIST(Function *) functions;
    LIST(Symbol *) variables;
    uint32_t shared_array_count;
    Symbol
        *reserved_shared;  // the scratch that the driver gives each block, for cooperative groups
    bool is_debug;         // compiled with -G
    PlaceVariable *place;
};

// `text` must outlive the module. Returns NULL, with the reason, for text that cannot be read.
Module *module_read(const char *text, PlaceVariable *place, Text *error);
void module_free(Module *module);

Name *module_name(Module *module, Token token);
Symbol *module_find(Module *module, const char *name);
FileId module_file(const Module *module, uint32_t number);

// The address that `mov` gives for a global, constant, shared or function symbol.
uint64_t symbol_address(Module *module, Symbol *symbol);

// Writes a variable's initial value over its zeroed bytes. False if the text cannot be read.
bool variable_initialize(Module *module, const Symbol *variable, uint8_t *bytes);

// Never fails: what cannot be lowered becomes an OP_UNSUPPORTED, which matters only if it runs.
void lower_function(Module *module, Function *function);

// For the readers of modules and bodies: a declaration's space and type, then each of its names.
bool take_declaration(Lexer *lexer, Symbol *shape);
Symbol *take_declarator(Module *module, Lexer *lexer, const Symbol *shape);

#endif
