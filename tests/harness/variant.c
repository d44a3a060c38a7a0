// Variants as words, and the ways to make one plainer.
#include "variant.h"

#include "workspace.h"

#include <string.h>

enum { MOST_NUMBER = 1 << 24 };

// A field is a number, written NAME=N, or else has a word for each value.
typedef struct {
    size_t offset, bytes;
    const char *name;
    const char *words[16];
    const char *topic;
} Field;

#define AT(member) offsetof(Variant, member), sizeof((Variant){0}.member)

// The first field that a failure needs gives its hint.
static const Field fields[] = {
    {AT(call), .words = {"", "block", "warp", "rows", "table", "compact", "sort"}},
    {AT(usage), .words = {"once", "reused", "streams", "captured", "graph", "repeated", "lifetime"},
     .topic = "needs usage"},
    {AT(type),
     .words = {"int32", "int8", "uint8", "int16", "uint16", "uint32", "int64", "uint64", "float",
               "double", "digits2", "digits8", "digits16"},
     .topic = "needs type"},
    {AT(op), .words = {"add", "multiply", "min", "max", "append"}, .topic = "needs operator"},
    {AT(in_place), .words = {"separate", "in-place"}, .topic = "needs in-place"},
    {AT(in_skew), "in-skew", .topic = "needs skew"},
    {AT(out_skew), "out-skew", .topic = "needs skew"},
    {AT(plan_items), "plan", .topic = "needs larger plan"},
    {AT(backward), .words = {"forward", "backward"}, .topic = "needs backward"},
    {AT(padding), "padding", .topic = "needs padding"},
    {AT(inclusive), .words = {"exclusive", "inclusive"}, .topic = "needs inclusive"},
    {AT(width), "width", .topic = "needs rows"},
    {AT(threads), "threads", .topic = "needs second call"},
    {AT(has_values), .words = {"keys", "values"}},
};

// CUDA runs only on little-endian hosts.
static unsigned get(const Variant *variant, const Field *field) {
    unsigned value = 0;
    memcpy(&value, (const char *)variant + field->offset, field->bytes);
    return value;
}

static void set(Variant *variant, const Field *field, unsigned value) {
    memcpy((char *)variant + field->offset, &value, field->bytes);
}

const char *call_name(Call call) { return fields[0].words[call]; }

const char *variant_words(Variant variant) {
    Words words = {0};
    for (const Field *field = fields; field < fields + LENGTH(fields); field++) {
        const unsigned value = get(&variant, field);
        if (value && field->name)
            words_add(&words, text("%s=%u", field->name, value));
        else if (value && value < LENGTH(field->words) && field->words[value])
            words_add(&words, field->words[value]);
    }
    return words_join(words, ",");
}

static bool parse_word(const char *word, const Field *field, Variant *variant) {
    uint64_t value = 0;
    if (field->name) {
        const char *start = text("%s=", field->name);
        if (!text_starts(word, start) || !parse_number(word + strlen(start), &value) ||
            value > MOST_NUMBER)
            return false;
    } else {
        while (field->words[value] && !text_equal(field->words[value], word)) value++;
        if (!field->words[value]) return false;
    }
    set(variant, field, (unsigned)value);
    return true;
}

static const char *known_words(void) {
    Words known = {0};
    for (const Field *field = fields; field < fields + LENGTH(fields); field++) {
        if (field->name) words_add(&known, text("%s=N", field->name));
        for (const char *const *word = field->words; *word; word++)
            if (**word) words_add(&known, *word);
    }
    return words_join(known, " ");
}

const char *variant_parse(const char *list, Variant *variant) {
    const Words words = words_split(list, ", ");
    for (size_t i = 0; i < words.count; i++) {
        size_t f = 0;
        while (f < LENGTH(fields) && !parse_word(words.items[i], &fields[f], variant)) f++;
        if (f == LENGTH(fields))
            return text("\"%s\" is none of these, with N up to %d: %s", words.items[i], MOST_NUMBER,
                        known_words());
    }
    return NULL;
}

// Step 0 drops the type and the operator together, since stages 4 and 5 know only some pairs. Then
// each field but the call tries 0, and a number tries other small values too.
bool variant_simplify(Variant *variant, size_t step) {
    static const unsigned small[] = {0, 1, 2, 3, 32};
    if (step == 0) {
        variant->type = TYPE_INT32;
        variant->op = OP_ADD;
        return true;
    }
    const size_t index = 1 + (step - 1) / LENGTH(small);
    const unsigned value = small[(step - 1) % LENGTH(small)];
    if (index >= LENGTH(fields)) return false;
    const Field *field = &fields[index];
    if (value < get(variant, field) && (value == 0 || field->name)) set(variant, field, value);
    return true;
}

const char *variant_topic(Variant variant) {
    if (variant.call == CALL_TABLE) return "wrong table";
    if (variant.call == CALL_COMPACT) return "wrong compaction";
    if (variant.call == CALL_SORT) return "wrong sort";
    for (const Field *field = fields; field < fields + LENGTH(fields); field++)
        if (field->topic && get(&variant, field)) return field->topic;
    return NULL;
}

__attribute__((weak)) const char *variant_settle(Variant *variant) {
    return *variant_words(*variant) ? "this stage has no variants" : NULL;
}
