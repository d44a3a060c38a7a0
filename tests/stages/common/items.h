// Items of every type on the host: their arithmetic, their text, and a trial's input.
#ifndef SCANLAB_ITEMS_H
#define SCANLAB_ITEMS_H

#include "harness.h"

typedef unsigned char Byte;

// One item of any type, widened. A long double has at least 11 bits more than a double.
// It is no member of the union, which GCC would then copy as ten bytes.
typedef struct {
    union {
        uint64_t integer;  // sign-extended
        uint32_t digits[4];
    };
    long double real;
} Value;

size_t item_bytes(ItemType type);
size_t item_alignment(ItemType type);
bool is_real(ItemType type);
bool is_digits(ItemType type);

// The integer type of the same size and the other sign, or else `type` itself.
ItemType with_other_sign(ItemType type);

Value item_load(ItemType type, const Byte *items, size_t i);
void item_store(ItemType type, Byte *items, size_t i, Value value);

Value identity_of(const Variant *variant);
Value fold(const Variant *variant, Value earlier, Value later);

bool item_is_poison(ItemType type, const Byte *items, size_t i);
const char *item_text(ItemType type, const Byte *items, size_t i);

// The trial's n items. Random ones suit the operator, so that no range of them loses what came
// before it: no product reaches 0 or overflows.
Byte *trial_items(const Trial *trial);

// Whether no bracketing of those items rounds anything.
bool folds_exactly(const Trial *trial);

// For the suites of stages 4 and 5: NULL if the adapters have this type and operator.
const char *adapter_problem(const Variant *variant);

// Those pairs, as variants that are otherwise plain.
enum { ADAPTER_PAIRS = 6 };
extern const Variant adapter_pairs[ADAPTER_PAIRS];

#endif
