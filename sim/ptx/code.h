// The instructions that the simulator runs. PTX is lowered to them once for each function.
//
// Every operand is a row: 32 bits for each of a warp's 32 lanes. A 64-bit value takes two rows,
// low half first. A predicate is all ones or zero. The upper bits of a narrower value mean nothing.
#ifndef SIM_CODE_H
#define SIM_CODE_H

#include "base/source.h"

enum { WARP_SIZE = 32 };

typedef struct {
    _Alignas(64) uint32_t lane[WARP_SIZE];
} Row;

// A row of the running function's frame, or of its constants.
typedef uint32_t Operand;
static inline Operand register_operand(uint32_t index) { return index << 1; }
static inline Operand constant_operand(uint32_t index) { return index << 1 | 1; }
static inline bool is_constant(Operand operand) { return operand & 1; }
static inline uint32_t operand_index(Operand operand) { return operand >> 1; }

typedef enum { CLASS_BITS, CLASS_UNSIGNED, CLASS_SIGNED, CLASS_FLOAT } TypeClass;

// TYPE(enumerator, PTX name, bits, class)
#define TYPES(TYPE)                                                                                \
    TYPE(NONE, "", 32, BITS)                                                                       \
    TYPE(PRED, ".pred", 32, BITS)                                                                  \
    TYPE(B8, ".b8", 8, BITS)                                                                       \
    TYPE(B16, ".b16", 16, BITS)                                                                    \
    TYPE(B32, ".b32", 32, BITS)                                                                    \
    TYPE(B64, ".b64", 64, BITS)                                                                    \
    TYPE(U8, ".u8", 8, UNSIGNED)                                                                   \
    TYPE(U16, ".u16", 16, UNSIGNED)                                                                \
    TYPE(U32, ".u32", 32, UNSIGNED)                                                                \
    TYPE(U64, ".u64", 64, UNSIGNED)                                                                \
    TYPE(S8, ".s8", 8, SIGNED)                                                                     \
    TYPE(S16, ".s16", 16, SIGNED)                                                                  \
    TYPE(S32, ".s32", 32, SIGNED)                                                                  \
    TYPE(S64, ".s64", 64, SIGNED)                                                                  \
    TYPE(U16X2, ".u16x2", 32, UNSIGNED)                                                            \
    TYPE(S16X2, ".s16x2", 32, SIGNED)                                                              \
    TYPE(F16, ".f16", 16, FLOAT)                                                                   \
    TYPE(F16X2, ".f16x2", 32, FLOAT)                                                               \
    TYPE(BF16, ".bf16", 16, FLOAT)                                                                 \
    TYPE(BF16X2, ".bf16x2", 32, FLOAT)                                                             \
    TYPE(TF32, ".tf32", 32, FLOAT)                                                                 \
    TYPE(F32, ".f32", 32, FLOAT)                                                                   \
    TYPE(F64, ".f64", 64, FLOAT)

typedef enum __attribute__((packed)) {
#define TYPE(id, name, bits, class) TYPE_##id,
    TYPES(TYPE)
#undef TYPE
        TYPE_COUNT
} Type;

typedef struct {
    const char *name;
    unsigned bits;
    TypeClass class;
} TypeInfo;
extern const TypeInfo types[TYPE_COUNT];

// The type of each half of a packed pair; any other type is its own.
Type element_type(Type type);

typedef enum {
#define MODIFIER(name) MOD_##name,
#include "ptx/modifiers.def"
#undef MODIFIER
    MODIFIER_COUNT
} Modifier;

// PTX's arithmetic, which OP_SCALAR works out a lane at a time.
typedef enum __attribute__((packed)) {
#define ARITHMETIC(name, operands) DO_##name,
#include "ptx/arithmetic.def"
#undef ARITHMETIC
    ARITHMETIC_COUNT
} Arithmetic;

typedef enum __attribute__((packed)) {
    // Common arithmetic, a whole row at a time.
    OP_MOV,
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_MAD,
    OP_DIV_S,
    OP_DIV_U,
    OP_REM_S,
    OP_REM_U,
    OP_MIN_S,
    OP_MIN_U,
    OP_MAX_S,
    OP_MAX_U,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SHL,
    OP_SHR_S,
    OP_SHR_U,
    OP_SELECT,       // src[2] ? src[0] : src[1]
    OP_SIGN_EXTEND,  // from the low `immediate` bits
    OP_INSERT,       // src[0], with the bits under the mask src[2] taken from src[1] << immediate
    OP_EQ,
    OP_NE,
    OP_LT_S,
    OP_LT_U,
    OP_LE_S,
    OP_LE_U,
    OP_ADD64,
    OP_SUB64,
    OP_MUL64,
    OP_SHL64,
    OP_SHR64_U,
    OP_MUL_WIDE_S,
    OP_MUL_WIDE_U,
    OP_COMPARE64,  // `immediate` is the set of Relations that give true
    OP_COMPARE_F32,
    OP_ADD_F32,
    OP_SUB_F32,
    OP_MUL_F32,
    OP_DIV_F32,
    OP_FMA_F32,
    OP_MIN_F32,
    OP_MAX_F32,
    OP_ABS_F32,
    OP_NEG_F32,
    OP_SQRT_F32,
    OP_RCP_F32,
    OP_RSQRT_F32,
    OP_FLUSH_F32,  // a subnormal becomes zero
    OP_COMPARE_F64,
    OP_ADD_F64,
    OP_SUB_F64,
    OP_MUL_F64,
    OP_DIV_F64,
    OP_FMA_F64,
    OP_ABS_F64,
    OP_NEG_F64,
    OP_SQRT_F64,
    OP_S32_TO_F32,
    OP_U32_TO_F32,
    OP_F32_TO_S32,  // toward zero
    OP_S32_TO_F64,
    OP_F32_TO_F64,
    OP_F64_TO_F32,
    OP_SHARED_HIGH,  // the upper half of a shared address's generic form

    // Other instructions that only compute.
    OP_SCALAR,         // four sources of two rows; dst[2] takes a carry or a second result
    OP_SPECIAL,        // the Special register `immediate`
    OP_PARAMETER,      // the word at byte `immediate` of the kernel's parameters
    OP_LOCAL_ADDRESS,  // of src[0] bytes at byte `immediate` of the local frame
    OP_LAST_PURE = OP_LOCAL_ADDRESS,

    // Memory. src[0] and src[1] plus `immediate` are the address; the data follows.
    OP_UNDEFINE,  // marks a register that may be read before it is written
    OP_LOAD,
    OP_STORE,
    OP_ATOMIC,
    OP_COPY_ASYNC,  // to the shared address src[2], reading src[3] of its bytes
    OP_COPY_COMMIT,
    OP_COPY_WAIT,  // until at most `immediate` groups are in flight
    OP_FENCE,
    OP_BUILTIN,  // the Builtin `immediate`, on the outgoing arguments

    // Threads together. The warp's collectives have their mask in src[0].
    OP_SHUFFLE,
    OP_VOTE,
    OP_MATCH,
    OP_REDUCE,
    OP_WARP_SYNC,
    OP_BARRIER,  // number src[0], for src[1] threads or for all if that is 0; src[2] is reduced

    // Control. `immediate` is a label while lowering and an instruction's index afterwards.
    OP_CALL,  // the function whose address is src[0] and src[1]
    OP_LABEL,
    OP_BRANCH_IF,
    OP_BRANCH_UNLESS,
    OP_JUMP,
    OP_RETURN,
    OP_EXIT,
    OP_TRAP,
    OP_UNSUPPORTED,  // `immediate` indexes the function's excuses
} Opcode;

typedef enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 } Relation;

typedef enum {
    SPECIAL_TID,  // each of the first four is followed by its .y and .z
    SPECIAL_NTID = SPECIAL_TID + 3,
    SPECIAL_CTAID = SPECIAL_NTID + 3,
    SPECIAL_NCTAID = SPECIAL_CTAID + 3,
    SPECIAL_LANE = SPECIAL_NCTAID + 3,
    SPECIAL_WARP,
    SPECIAL_LANES_EQ,
    SPECIAL_LANES_LT,
    SPECIAL_LANES_LE,
    SPECIAL_LANES_GT,
    SPECIAL_LANES_GE,
    SPECIAL_ACTIVE_LANES,
    SPECIAL_SM,
    SPECIAL_SM_COUNT,
    SPECIAL_CLOCK,
    SPECIAL_CLOCK_HIGH,
    SPECIAL_DYNAMIC_SHARED_BYTES,
    SPECIAL_WORKSPACE_HIGH,  // where cooperative groups keep the grid's barrier
    SPECIAL_WORKSPACE_LOW,
} Special;

typedef enum { BUILTIN_PRINTF, BUILTIN_ASSERT, BUILTIN_MALLOC, BUILTIN_FREE } Builtin;

// How an access takes part in the memory model.
typedef enum __attribute__((packed)) { PLAIN, VOLATILE, BLOCK_ATOMIC, DEVICE_ATOMIC } Strength;

// A struct is copied by one statement's run of stores or, if it is large, by a loop with no line.
typedef enum __attribute__((packed)) { LONE_STORE, FIRST_OF_RUN, REST_OF_RUN, COPY_LOOP } StoreRole;

enum { MOST_RESULTS = 4, MOST_SOURCES = 8 };

typedef struct {
    Opcode op;
    Arithmetic arithmetic;
    Type type, source_type;
    uint8_t dst_count, src_count;
    uint8_t bytes;  // of an access, for each lane
    Strength strength;
    StoreRole role;
    bool in_library;  // written in a CUDA header, whatever `line` says
    bool polls;       // a volatile load in a loop that stores nothing
    LineId line;
    int32_t immediate;
    Operand dst[MOST_RESULTS], src[MOST_SOURCES];
    uint64_t modifiers[(MODIFIER_COUNT + 63) / 64];
} Instruction;

static inline bool has(const Instruction *in, Modifier modifier) {
    return in->modifiers[modifier / 64] >> modifier % 64 & 1;
}

static inline void set_modifier(Instruction *in, Modifier modifier) {
    in->modifiers[modifier / 64] |= 1ull << modifier % 64;
}

static inline bool is_branch(Opcode op) { return op >= OP_BRANCH_IF && op <= OP_JUMP; }
static inline bool falls_through(Opcode op) { return op < OP_JUMP; }

// The Relations that a setp or set instruction accepts.
unsigned accepted_relations(const Instruction *in);

#endif
