#include "ptx/code.h"

#include "base/alloc.h"

const TypeInfo types[TYPE_COUNT] = {
#define TYPE(id, name, bits, class) {name, bits, CLASS_##class},
    TYPES(TYPE)
#undef TYPE
};

Type element_type(Type type) {
    switch (type) {
    case TYPE_U16X2: return TYPE_U16;
    case TYPE_S16X2: return TYPE_S16;
    case TYPE_F16X2: return TYPE_F16;
    case TYPE_BF16X2: return TYPE_BF16;
    default: return type;
    }
}

unsigned accepted_relations(const Instruction *in) {
    static const struct {
        Modifier modifier;
        unsigned relations;
    } comparisons[] = {
        {MOD_eq, EQUAL},
        {MOD_ne, LESS | GREATER},
        {MOD_lt, LESS},
        {MOD_le, LESS | EQUAL},
        {MOD_gt, GREATER},
        {MOD_ge, GREATER | EQUAL},
        {MOD_lo, LESS},
        {MOD_ls, LESS | EQUAL},
        {MOD_hi, GREATER},
        {MOD_hs, GREATER | EQUAL},
        {MOD_equ, UNORDERED | EQUAL},
        {MOD_neu, UNORDERED | LESS | GREATER},
        {MOD_ltu, UNORDERED | LESS},
        {MOD_leu, UNORDERED | LESS | EQUAL},
        {MOD_gtu, UNORDERED | GREATER},
        {MOD_geu, UNORDERED | GREATER | EQUAL},
        {MOD_num, LESS | EQUAL | GREATER},
        {MOD_nan, UNORDERED},
    };
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (has(in, comparisons[i].modifier)) return comparisons[i].relations;
    return 0;
}
