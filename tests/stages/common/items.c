// The host's arithmetic for every type and operator, which the stages' results are held to.
#include "items.h"

#include "../adapters/adapters.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef enum { SIGNED, UNSIGNED, REAL, DIGITS } Family;

static const struct {
    Family family;
    size_t bytes, alignment;
} types[] = {
    [TYPE_INT8] = {SIGNED, 1, 1},      [TYPE_UINT8] = {UNSIGNED, 1, 1},
    [TYPE_INT16] = {SIGNED, 2, 2},     [TYPE_UINT16] = {UNSIGNED, 2, 2},
    [TYPE_INT32] = {SIGNED, 4, 4},     [TYPE_UINT32] = {UNSIGNED, 4, 4},
    [TYPE_INT64] = {SIGNED, 8, 8},     [TYPE_UINT64] = {UNSIGNED, 8, 8},
    [TYPE_FLOAT] = {REAL, 4, 4},       [TYPE_DOUBLE] = {REAL, 8, 8},
    [TYPE_DIGITS2] = {DIGITS, 2, 1},   [TYPE_DIGITS8] = {DIGITS, 8, 4},
    [TYPE_DIGITS16] = {DIGITS, 16, 4},
};

size_t item_bytes(ItemType type) { return types[type].bytes; }
size_t item_alignment(ItemType type) { return types[type].alignment; }
bool is_real(ItemType type) { return types[type].family == REAL; }
bool is_digits(ItemType type) { return types[type].family == DIGITS; }

ItemType with_other_sign(ItemType type) {
    for (ItemType other = 0; other < LENGTH(types); other++)
        if (other != type && types[other].family <= UNSIGNED && types[type].family <= UNSIGNED &&
            item_bytes(other) == item_bytes(type))
            return other;
    return type;
}

Value item_load(ItemType type, const Byte *items, size_t i) {
    switch (type) {
    case TYPE_INT8: return (Value){.integer = (uint64_t)((const int8_t *)items)[i]};
    case TYPE_UINT8: return (Value){.integer = items[i]};
    case TYPE_INT16: return (Value){.integer = (uint64_t)((const int16_t *)items)[i]};
    case TYPE_UINT16: return (Value){.integer = ((const uint16_t *)items)[i]};
    case TYPE_INT32: return (Value){.integer = (uint64_t)((const int32_t *)items)[i]};
    case TYPE_UINT32: return (Value){.integer = ((const uint32_t *)items)[i]};
    case TYPE_INT64:
    case TYPE_UINT64: return (Value){.integer = ((const uint64_t *)items)[i]};
    case TYPE_FLOAT: return (Value){.real = ((const float *)items)[i]};
    case TYPE_DOUBLE: return (Value){.real = ((const double *)items)[i]};
    case TYPE_DIGITS2: return (Value){.digits = {items[2 * i], items[2 * i + 1]}};
    default: break;
    }
    Value value = {.digits = {0}};
    memcpy(value.digits, items + i * item_bytes(type), item_bytes(type));
    return value;
}

// CUDA runs only on little-endian hosts.
void item_store(ItemType type, Byte *items, size_t i, Value value) {
    if (type == TYPE_FLOAT) {
        ((float *)items)[i] = (float)value.real;
    } else if (type == TYPE_DOUBLE) {
        ((double *)items)[i] = (double)value.real;
    } else if (type == TYPE_DIGITS2) {
        items[2 * i] = (Byte)value.digits[0];
        items[2 * i + 1] = (Byte)value.digits[1];
    } else {
        memcpy(items + i * item_bytes(type), &value, item_bytes(type));
    }
}

Value identity_of(const Variant *variant) {
    const ItemType type = variant->type;
    const Operator op = variant->op;
    if (is_digits(type)) return (Value){.digits = {0, 1, 0, 1}};
    if (is_real(type) && (op == OP_MIN || op == OP_MAX))
        return (Value){.real = op == OP_MIN ? INFINITY : -INFINITY};
    if (is_real(type)) return (Value){.real = op == OP_MULTIPLY};
    const bool is_signed = types[type].family == SIGNED;
    const uint64_t largest = UINT64_MAX >> (64 - 8 * item_bytes(type) + is_signed);
    if (op == OP_MIN) return (Value){.integer = largest};
    if (op == OP_MAX) return (Value){.integer = is_signed ? ~largest : 0};
    return (Value){.integer = op == OP_MULTIPLY};
}

static uint32_t prime_of(ItemType type) { return type == TYPE_DIGITS2 ? BYTE_PRIME : WORD_PRIME; }

static Value append(ItemType type, Value earlier, Value later) {
    for (int s = 0; s < 4; s += 2) {
        const uint64_t scale = later.digits[s + 1];
        earlier.digits[s] = (earlier.digits[s] * scale + later.digits[s]) % prime_of(type);
        earlier.digits[s + 1] = earlier.digits[s + 1] * scale % prime_of(type);
    }
    return earlier;
}

// Integer sums and products wrap at 64 bits here, and at the type's own size when they are stored.
Value fold(const Variant *variant, Value earlier, Value later) {
    const Family family = types[variant->type].family;
    if (family == DIGITS) return append(variant->type, earlier, later);
    if (variant->op == OP_ADD)
        return family == REAL ? (Value){.real = earlier.real + later.real}
                              : (Value){.integer = earlier.integer + later.integer};
    if (variant->op == OP_MULTIPLY)
        return family == REAL ? (Value){.real = earlier.real * later.real}
                              : (Value){.integer = earlier.integer * later.integer};
    const bool is_less = family == REAL     ? earlier.real < later.real
                         : family == SIGNED ? (int64_t)earlier.integer < (int64_t)later.integer
                                            : earlier.integer < later.integer;
    return is_less == (variant->op == OP_MIN) ? earlier : later;
}

bool item_is_poison(ItemType type, const Byte *items, size_t i) {
    for (size_t b = 0; b < item_bytes(type); b++)
        if (items[i * item_bytes(type) + b] != POISON_BYTE) return false;
    return true;
}

// A short string shows as "0317". A long one has wrapped around, and shows as value:scale.
static const char *string_text(uint32_t value, uint32_t scale) {
    int length = 0;
    uint64_t power = 1;
    for (; power < scale; power *= 10) length++;
    if (power != scale || value >= scale) return text("%" PRIu32 ":%" PRIu32, value, scale);
    return text("\"%.*" PRIu32 "\"", length, value);
}

const char *item_text(ItemType type, const Byte *items, size_t i) {
    const Value value = item_load(type, items, i);
    switch (types[type].family) {
    case SIGNED: return text("%" PRId64, (int64_t)value.integer);
    case UNSIGNED: return text("%" PRIu64, value.integer);
    case REAL: return text("%.*Lg", type == TYPE_FLOAT ? 9 : 17, value.real);
    case DIGITS: break;
    }
    const char *first = string_text(value.digits[0], value.digits[1]);
    if (type != TYPE_DIGITS16) return first;
    return text("%s%s", first, text("/%s", string_text(value.digits[2], value.digits[3])));
}

// ---- Inputs ----

// Strings whose value is one less than their scale, like 9 and 99, append alike in either order.
static Value digits_item(const Trial *trial, size_t i, int plain) {
    const uint32_t digit = (uint32_t)(plain < 0 ? -(int64_t)plain : plain) % 10;
    if (trial->variant.op == OP_APPEND) return (Value){.digits = {digit, 10, 9 - digit, 10}};
    const uint32_t less = (uint32_t)(random_at(i) % (prime_of(trial->variant.type) - 3));
    return (Value){.digits = {less, less + 1, less + 1, less + 2}};
}

static long double fraction_at(uint64_t index) { return (random_at(index) >> 11) * 0x1p-53L; }

// A product's item is the ratio of two neighbours in a bounded series, so any range stays bounded.
static long double real_item(const Trial *trial, size_t i, int plain) {
    const bool is_large = trial->pattern == PATTERN_LARGE;
    if (trial->variant.op != OP_MULTIPLY)
        return is_large ? ldexpl(fraction_at(i) - 0.4L, (int)(random_at(~i) % 12)) : plain;
    if (is_large) return (1 + fraction_at(i + 1)) / (1 + fraction_at(i));
    if (trial->pattern != PATTERN_RANDOM) return plain;
    return ldexpl(plain < 0 ? -1 : 1, (int)(random_at(i + 1) % 7) - (int)(random_at(i) % 7));
}

// An int32 sum keeps the plain patterns, since stages 4 and 5 add it as a signed int.
static uint64_t integer_item(const Trial *trial, size_t i, int plain) {
    const Variant *variant = &trial->variant;
    if (variant->type == TYPE_INT32 && variant->op == OP_ADD) return (uint64_t)plain;
    if (trial->pattern != PATTERN_RANDOM && trial->pattern != PATTERN_LARGE) return (uint64_t)plain;
    const uint64_t bits = trial->pattern == PATTERN_LARGE ? random_at(i) : (uint64_t)plain;
    return variant->op == OP_MULTIPLY ? bits | 1 : bits;
}

Byte *trial_items(const Trial *trial) {
    const ItemType type = trial->variant.type;
    const int *plain = trial_input(trial);
    Byte *items = text_allocate(trial->n * item_bytes(type));
    for (size_t i = 0; i < trial->n; i++)
        item_store(type, items, i,
                   is_digits(type) ? digits_item(trial, i, plain[i])
                   : is_real(type) ? (Value){.real = real_item(trial, i, plain[i])}
                                   : (Value){.integer = integer_item(trial, i, plain[i])});
    return items;
}

// Up to 2^24 of these items have no range whose sum passes 2^24, and a float holds every integer
// up to there. The random ones stray from 0 by about 57 times the square root of n.
bool folds_exactly(const Trial *trial) {
    const Pattern pattern = trial->pattern;
    if (!is_real(trial->variant.type) || trial->variant.op >= OP_MIN) return true;
    return trial->n <= 1 << 24 &&
           (pattern == PATTERN_ONES || pattern == PATTERN_ONE_HOT || pattern == PATTERN_RANDOM);
}

const Variant adapter_pairs[ADAPTER_PAIRS] = {
    {.type = TYPE_INT32},
    {.type = TYPE_FLOAT},
    {.type = TYPE_INT8, .op = OP_MAX},
    {.type = TYPE_DIGITS8, .op = OP_APPEND},
    {.type = TYPE_DIGITS2, .op = OP_APPEND},
    {.type = TYPE_DIGITS16, .op = OP_APPEND},
};

const char *adapter_problem(const Variant *variant) {
    for (const Variant *pair = adapter_pairs; pair < adapter_pairs + ADAPTER_PAIRS; pair++)
        if (variant->type == pair->type &&
            (variant->op == pair->op || (is_digits(pair->type) && variant->op == OP_ADD)))
            return NULL;
    return "this stage is tested with int32; float; int8,max; and digits2, digits8 or digits16 "
           "with append";
}
