// Stage 7: all rows as one long scan that starts afresh at the head of each row.
//
// Tiles take no notice of where rows begin, so a million rows of 8 items and 8 rows of a million
// keep the device equally busy. Starting afresh is itself an associative operator, so stage 5's
// look-back serves unchanged.
#include "../6-plans/plan.cuh"
#include "scan_rows.h"

// A distance in items, for counting down within a strip. An int is quicker, and far enough.
__device__ inline int clamped(size_t distance) { return min(distance, (size_t)INT32_MAX); }

// The layout of rows with padding between them. Items are numbered as if there were none.
struct Pitched {
    size_t items, width, padding;

    __device__ size_t offset(size_t item) const { return item + item / width * padding; }

    __device__ bool keeps_together(int group, int begin) const {
        return padding == 0 || (begin == 0 && width % group == 0 && padding % group == 0);
    }

    // Divides at the start, and from then on finds each offset by adding.
    struct Cursor {
        size_t offset, offset_step, padding;
        int left_in_row, column_step, width;
        __device__ void advance() {
            offset += offset_step, left_in_row -= column_step;
            if (left_in_row <= 0) offset += padding, left_in_row += width;
        }
    };
    __device__ Cursor cursor(size_t first, int step) const {
        int row = clamped(width);
        return {offset(first), step + step / row * padding,
                padding,       clamped(width - first % width),
                step % row,    row};
    }
};

// What a range of items passes on: the fold of those since its last head, or of all if it has none.
template <class T>
struct Tail {
    T fold;
    T has_head;  // a T, not a bool, so that the struct has no padding
};

template <class T, class Op>
struct JoinTails {
    Op op;
    __device__ Tail<T> identity() const { return {op.identity(), 0}; }
    __device__ Tail<T> operator()(Tail<T> earlier, Tail<T> later) const {
        if (later.has_head) return later;
        return {op(earlier.fold, later.fold), earlier.has_head};
    }
};

// Counts down to the next head as a thread walks its run.
struct Heads {
    int distance, width;

    template <class T>
    __device__ explicit Heads(const Strip<T, Pitched> &strip) {
        size_t row = strip.layout.width, start = strip.first + strip.run_start;
        size_t ahead =
            strip.backward ? (start + strip.run_items) % row : row - 1 - (start + row - 1) % row;
        distance = clamped(ahead);
        width = clamped(row);
    }
    __device__ bool next_is_head() {
        bool head = distance == 0;
        distance = (head ? width : distance) - 1;
        return head;
    }
};

template <class T, class Op>
__global__ void __launch_bounds__(TILE_THREADS)
    scan_row_tiles(T *out, const T *in, Pitched layout, Op op, ScanMode mode, int run_chunks,
                   Board board) {
    prefetch_ahead(in, layout, TILE_THREADS * run_chunks * Chunk<T>::ITEMS, mode.backward);
    wait_for_earlier_kernel();
    Ticket ticket = take_ticket(board);
    Strip<T, Pitched> strip(layout, ticket.tile, run_chunks, mode.backward);
    strip.load(in, op.identity());

    const Heads run_heads(strip);
    Heads heads = run_heads;
    Tail<T> tail = {op.identity(), T(heads.distance < strip.run_items)};
    strip.read_run([&](T item) { tail.fold = heads.next_is_head() ? item : op(tail.fold, item); });

    T prefix = grid_scan_exclusive(tail, JoinTails<T, Op>{op}, ticket, board).fold;

    heads = run_heads;
    strip.rewrite_run([&](T item) {
        T earlier = heads.next_is_head() ? op.identity() : prefix;
        prefix = op(earlier, item);
        return mode.inclusive ? prefix : earlier;
    });
    strip.store(out);
}

// Divides where multiplying could overflow.
static bool shape_is_valid(const ScanConfig &config, ScanShape shape) {
    size_t longest_span = SIZE_MAX / scan_item_bytes(config.type);
    return shape.width <= config.max_items / shape.rows && shape.pitch >= shape.width &&
           shape.rows - 1 <= (longest_span - shape.width) / shape.pitch;
}

cudaError_t scan_rows(ScanPlan *plan, void *out, const void *in, ScanShape shape,
                      cudaStream_t stream) {
    if (!plan) return cudaErrorInvalidValue;
    if (shape.width == 0 || shape.rows == 0) return cudaSuccess;
    if (!shape_is_valid(plan->config, shape) ||
        !arrays_are_valid(plan, out, in, (shape.rows - 1) * shape.pitch + shape.width))
        return cudaErrorInvalidValue;

    Pitched layout = {shape.width * shape.rows, shape.width, shape.pitch - shape.width};
    return with_operator(plan->config, [&](auto op) {
        using T = typename decltype(op)::Item;
        Tiling tiling(layout.items * sizeof(T));
        return launch_early(scan_row_tiles<T, decltype(op)>, tiling.tiles(), TILE_THREADS,
                            shared_bytes_for(tiling.run_chunks), stream, (T *)out, (const T *)in,
                            layout, op, plan->mode, tiling.run_chunks, Board(plan->workspace));
    });
}
