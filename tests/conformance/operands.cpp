// Draws operands: first every pair of edge values, then seeded random ones that favour ties,
// carries and the ends of each format's range. Changing anything here changes every fixture.
#include "operation.h"

#include <algorithm>
#include <random>

// The standard fixes this engine's output, though not that of its distributions.
using Random = std::mt19937_64;

enum { EDGES = 32 };

FloatFormat float_format(Kind kind) {
    switch (kind) {
    case Kind::f16: return {5, 10, 1};
    case Kind::f16x2: return {5, 10, 2};
    case Kind::bf16: return {8, 7, 1};
    case Kind::bf16x2: return {8, 7, 2};
    case Kind::f32: return {8, 23, 1};
    case Kind::f64: return {11, 52, 1};
    default: return {0, 0, 0};
    }
}

static uint64_t low_bits(int count) { return count < 64 ? (1ull << count) - 1 : ~0ull; }

static uint64_t power_of_two(FloatFormat format, int exponent) {
    int biased = std::clamp(exponent + format.bias(), 0, 2 * format.bias());
    return uint64_t(biased) << format.fraction_bits;
}

static uint64_t edge_float(FloatFormat format, int index) {
    uint64_t one = power_of_two(format, 0), normal = 1ull << format.fraction_bits;
    uint64_t infinity = format.infinity();
    const uint64_t edges[EDGES / 2] = {0,
                                       1,
                                       normal - 1,
                                       normal,
                                       one - normal,
                                       one - 1,
                                       one,
                                       one + 1,
                                       one + normal / 2,
                                       one + normal + normal / 4,
                                       power_of_two(format, 31),
                                       power_of_two(format, 63),
                                       infinity - 1,
                                       infinity,
                                       infinity + 1,
                                       infinity + normal / 2};
    return edges[index / 2] | (index % 2 ? format.sign() : 0);
}

static uint64_t random_float(FloatFormat format, Random &random) {
    int bias = format.bias();
    const int ranges[][2] = {
        {-bias, bias},     {-3, 3},          {-3, 9},      {-27, 17},  {6, 65},
        {-bias, 2 - bias}, {bias - 2, bias}, {-152, -124}, {125, 129}, {-1, 0}};
    const int *range = ranges[random() % std::size(ranges)];
    int exponent = range[0] + int(random() % (range[1] - range[0] + 1));
    uint64_t fraction = random();
    if (random() % 8 == 0) fraction = ~0ull;
    if (random() % 2) fraction &= ~low_bits(int(random() % (format.fraction_bits + 1)));
    if (random() % 8 == 0) fraction += 1;
    uint64_t sign = random() % 2 ? format.sign() : 0;
    return sign | power_of_two(format, exponent) | (fraction & low_bits(format.fraction_bits));
}

static uint64_t edge_integer(int bits, int index) {
    uint64_t top = 1ull << (bits - 1), half = 1ull << (bits / 2);
    const uint64_t edges[EDGES / 2] = {0,        1,    2,       7,      31,       32,
                                       0x7f,     0x80, 0xff,    0x7fff, 0x800000, 0x1000001,
                                       half - 1, half, top - 2, top - 1};
    return index % 2 ? ~edges[index / 2] : edges[index / 2];
}

static uint64_t random_integer(int bits, Random &random) {
    uint64_t value = random() & low_bits(bits);
    if (random() % 2) value >>= random() % bits;
    if (random() % 4 == 0) value <<= random() % bits;
    return random() % 4 ? value : -value;
}

// Edge value number `edge`, or a random value when that is negative.
static uint64_t draw_integer(int bits, int edge, Random &random) {
    return (edge < 0 ? random_integer(bits, random) : edge_integer(bits, edge)) & low_bits(bits);
}

static uint64_t draw_float(FloatFormat format, int edge, Random &random) {
    return edge < 0 ? random_float(format, random) : edge_float(format, edge);
}

static int any_edge(Random &random) { return int(random() % EDGES); }

static uint64_t draw(Kind kind, int edge, Random &random) {
    switch (kind) {
    case Kind::none: return 0;
    case Kind::i16: return draw_integer(16, edge, random);
    case Kind::i32: return draw_integer(32, edge, random);
    case Kind::i64: return draw_integer(64, edge, random);
    case Kind::nz16: return std::max<uint64_t>(draw_integer(16, edge, random), 1);
    case Kind::nz32: return std::max<uint64_t>(draw_integer(32, edge, random), 1);
    case Kind::nz64: return std::max<uint64_t>(draw_integer(64, edge, random), 1);
    case Kind::count: return random() % 8 ? random() % 70 : draw_integer(32, edge, random);
    case Kind::byte: return random() % 8 ? random() % 70 : random() % 256;
    case Kind::lane: return random() % 32;
    default: break;
    }
    FloatFormat format = float_format(kind);
    uint64_t value = draw_float(format, edge, random);
    if (format.lanes == 2)
        value |= draw_float(format, edge < 0 ? -1 : any_edge(random), random) << 16;
    return value;
}

std::vector<Row> draw_rows(const Operation &operation) {
    Random random(2024);
    std::vector<Row> rows(ROWS);
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < OPERANDS; i++) {
            int edge = -1;
            if (row < EDGES * EDGES && i < 2)
                edge = i == 0 ? row % EDGES : row / EDGES;
            else if (row < EDGES * EDGES || random() % 16 == 0)
                edge = any_edge(random);
            // A lone operand has no pairs to go through.
            if (operation.operands[1] == Kind::none && row >= EDGES) edge = -1;
            rows[row].operand[i] = draw(operation.operands[i], edge, random);
        }
    }
    return rows;
}
