// What a trial of stages 4 to 8 varies besides its input: the call, the type, the layout.
//
// Zero is the plainest value of each field, so a diagnosis can drop the fields one by one and keep
// only those that the failure needs. As text, a variant is words: "float,max,backward,width=33".
#ifndef SCANLAB_VARIANT_H
#define SCANLAB_VARIANT_H

#include <stdbool.h>
#include <stddef.h>

// Which function is under test, in a stage that has two.
typedef enum {
    CALL_ONLY,
    CALL_BLOCK,
    CALL_WARP,
    CALL_ROWS,
    CALL_TABLE,
    CALL_COMPACT,
    CALL_SORT,
} Call;

// The digits types are structs of 2, 8 and 16 bytes: see stages/adapters/adapters.h.
typedef enum {
    TYPE_INT32,
    TYPE_INT8,
    TYPE_UINT8,
    TYPE_INT16,
    TYPE_UINT16,
    TYPE_UINT32,
    TYPE_INT64,
    TYPE_UINT64,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_DIGITS2,
    TYPE_DIGITS8,
    TYPE_DIGITS16,
} ItemType;

// A digits type has one operator. With OP_APPEND its items are digits, whose order matters; with
// OP_ADD they are chosen so that it does not.
typedef enum { OP_ADD, OP_MULTIPLY, OP_MIN, OP_MAX, OP_APPEND } Operator;

// How the plan or workspace is used.
typedef enum {
    USE_ONCE,
    USE_REUSED,    // after other calls
    USE_STREAMS,   // beside a second plan, each on a stream of its own
    USE_CAPTURED,  // captured, to see that all its work goes on its stream
    USE_GRAPH,     // captured once and replayed
    USE_REPEATED,  // with blocks in several orders, for the same bits
    USE_LIFETIME,  // made, used and destroyed under one watch, for leaks and errors
} Usage;

typedef struct {
    Call call;
    Usage usage;
    ItemType type;
    Operator op;
    bool backward, inclusive, in_place;
    bool has_values;             // a sort moves values with its keys
    unsigned in_skew, out_skew;  // items between an allocation's start and the array's
    unsigned threads;            // of stage 4's block; 0 for as many as n needs
    unsigned width, padding;     // of a row; a width of 0 makes one row of all n items
    unsigned plan_items;         // the plan's max_items, if that is more than n
} Variant;

const char *variant_words(Variant variant);
const char *call_name(Call call);

// Returns NULL, or what is wrong with the list of words.
const char *variant_parse(const char *list, Variant *variant);

// Makes one field plainer, or two that go together. Counting `step` up from 0 goes through all the
// ways, until it returns false. A step that does not apply changes nothing.
bool variant_simplify(Variant *variant, size_t step);

// The hint for a wrong result that needs this variant, or NULL.
const char *variant_topic(Variant variant);

// Fills in the stage's defaults. Returns NULL, or why the stage has no such variant. The suite of a
// stage with variants defines it.
const char *variant_settle(Variant *variant);

#endif
