// The ways in which a caller may use a plan. Each is whole in itself, so that a diagnosis can run
// it again at any size.
#include "plan_trial.h"

#include "backend.h"

#include <string.h>

typedef struct {
    const Job *job;
    const Trial *trial;
    size_t max_items;
    Plan plan;
} Use;

cudaError_t expect_null_after_failure(cudaError_t returned, bool is_null) {
    if (returned == cudaErrorNotYetImplemented || (returned == cudaSuccess) != is_null)
        return returned;
    const SourceLine where = stage_line("_create(");
    fail_trial(finding_new(KIND_WRONG_STATUS, &where, "creating a plan returns %s, but *plan is %s",
                           cudaGetErrorName(returned), is_null ? "NULL" : "not NULL"),
               "plan not set");
}

static void create(Use *use) {
    if (!use->job->is_plan_ours) call_begin_with(WATCH_FAULTS);
    const cudaError_t returned = use->job->create(use->trial, use->max_items, &use->plan);
    if (!use->job->is_plan_ours) call_end(returned, cudaSuccess);
}

static void destroy(const Use *use) {
    set_context("");
    if (!use->job->is_plan_ours) call_begin_with(WATCH_FAULTS);
    const cudaError_t returned = use->job->destroy(use->plan);
    if (!use->job->is_plan_ours) call_end(returned, cudaSuccess);
}

static Buffers upload(const Use *use, const Trial *trial) {
    Buffers buffers = use->job->describe(trial);
    buffers_upload(&buffers);
    return buffers;
}

// The one-input mode shows the result of the user's input alone.
static void judge(const Use *use, const Trial *trial, const Buffers *buffers) {
    const bool was_trying = session.is_trying;
    session.is_trying &= trial == use->trial;
    use->job->judge(trial, buffers);
    session.is_trying = was_trying;
}

static Buffers call_and_judge(const Use *use, const Trial *trial) {
    Buffers buffers = upload(use, trial);
    call_begin_with(WATCH_BUDGETS);
    const bool has_result = call_end(use->job->call(trial, use->plan, &buffers, NULL), cudaSuccess);
    buffers_take(&buffers);
    if (has_result) judge(use, trial, &buffers);
    return buffers;
}

// The trial with other items, so that nothing left over from it is right by chance.
static Trial decoy(const Trial *trial, size_t n) {
    Trial other = *trial;
    other.n = n;
    other.pattern = trial->pattern == PATTERN_LARGE ? PATTERN_RANDOM : PATTERN_LARGE;
    return other;
}

static void call_decoy(const Use *use, size_t n) {
    const Trial other = decoy(use->trial, n);
    call_and_judge(use, &other);
}

static void use_once(const Use *use) { call_and_judge(use, use->trial); }

// An odd and an even number of calls come between the decoy of n items and the real ones.
static void use_again(const Use *use) {
    const size_t n = use->trial->n;
    const Trial shorter = decoy(use->trial, n / 3);
    call_decoy(use, n);
    set_context("the call before it had the same n, and other items");
    use_once(use);
    set_context(text("this call has %zu items, and the one before it had %zu", shorter.n, n));
    call_and_judge(use, &shorter);
    set_context(text("this call has %zu items, and the one before it had %zu", n, shorter.n));
    call_decoy(use, n);
}

static void use_repeatedly(const Use *use) {
    enum { REPEATS = 4 };
    const Buffers first = call_and_judge(use, use->trial);
    const Buffer *out = &first.at[first.count - 1];
    call_decoy(use, use->trial->n / 3);
    for (uint64_t order = 1; order < REPEATS; order++) {
        const Trial again = *use->trial;
        change_block_order(again.block_order + order);
        const Byte *later = call_and_judge(use, &again).at[first.count - 1].after;
        const size_t bytes = out->item_bytes;
        for (size_t i = 0; i < out->n; i++) {
            if (memcmp(out->after + i * bytes, later + i * bytes, bytes) == 0) continue;
            const SourceLine where = source_line(session.source, 0);
            fail_trial(
                finding_new(KIND_NOT_REPRODUCIBLE, &where,
                            "item %zu is %s in one run, and %s when blocks run in another order", i,
                            item_text(again.variant.type, out->after, i),
                            item_text(again.variant.type, later, i)),
                NULL);
        }
    }
}

// ---- Streams and graphs ----

static cudaStream_t new_stream(void) {
    cudaStream_t stream;
    expect_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "make a stream");
    return stream;
}

static cudaError_t first_error(cudaError_t first, cudaError_t second) {
    return first != cudaSuccess ? first : second;
}

// What is queued on the stream runs only at a replay, so whatever has run went elsewhere.
static cudaGraphExec_t capture(const Use *use, const Trial *trial, Buffers *buffers,
                               cudaStream_t stream) {
    cudaGraph_t graph = NULL;
    cudaGraphExec_t replayable;
    set_context("the call is being captured in a CUDA graph");
    call_begin_with(WATCH_FAULTS);
    expect_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), "begin a capture");
    const cudaError_t called = use->job->call(trial, use->plan, buffers, stream);
    call_end(first_error(called, cudaStreamEndCapture(stream, &graph)), cudaSuccess);
    buffers_read(buffers);
    if (!buffers_are_untouched(buffers) || backend_call_did_work()) {
        const SourceLine where = source_line(session.source, 0);
        fail_trial(finding_new(KIND_WRONG_STREAM, &where,
                               "a launch, memset or copy of this call is not queued on `stream`"),
                   NULL);
    }
    expect_cuda(cudaGraphInstantiate(&replayable, graph, 0), "instantiate a graph");
    cudaGraphDestroy(graph);
    return replayable;
}

static void use_in_graph(const Use *use) {
    const Trial other = decoy(use->trial, use->trial->n);
    Buffers buffers = upload(use, &other);
    cudaStream_t stream = new_stream();
    const int replays = use->trial->variant.usage == USE_GRAPH ? 3 : 0;
    call_decoy(use, other.n);  // a first call may do what later ones leave out
    backend_judge_costs();
    cudaGraphExec_t graph = capture(use, &other, &buffers, stream);
    for (int replay = 1; replay <= replays; replay++) {
        if (replay == 3) {
            set_context("this is a plain call of fewer items, after two replays of a graph");
            call_decoy(use, other.n / 3);
        }
        const Trial *trial = replay == 2 ? use->trial : &other;
        const Buffers before = buffers;
        buffers = use->job->describe(trial);
        buffers_refill(&buffers, &before);
        set_context(text("this is replay %d of a CUDA graph, each on other items", replay));
        call_begin_with(WATCH_FAULTS);
        call_end(cudaGraphLaunch(graph, stream), cudaSuccess);
        buffers_read(&buffers);
        judge(use, trial, &buffers);
    }
    buffers_take(&buffers);
    cudaGraphExecDestroy(graph);
    cudaStreamDestroy(stream);
}

// Nothing waits between making a plan and using it, nor between one plan's call and the other's.
static void use_whole_lives(const Use *use, int count) {
    enum { MOST_PLANS = 2 };
    const Job *job = use->job;
    const Trial other = decoy(use->trial, use->trial->n);
    const Trial *trials[MOST_PLANS] = {use->trial, &other};
    Buffers buffers[MOST_PLANS];
    cudaStream_t streams[MOST_PLANS];
    Plan plans[MOST_PLANS];
    for (int i = 0; i < count; i++) buffers[i] = upload(use, trials[i]), streams[i] = new_stream();
    if (count > 1) set_context("two new plans are at work, each on a non-blocking stream");

    call_begin_with(WATCH_LEAKS);
    cudaError_t error = cudaSuccess;
    int made = 0;
    while (made < count && !(error = job->create(trials[made], use->max_items, &plans[made])))
        made++;
    for (int i = 0; i < made && error == cudaSuccess; i++)
        error = job->call(trials[i], plans[i], &buffers[i], streams[i]);
    for (int i = 0; i < made; i++) error = first_error(error, cudaStreamSynchronize(streams[i]));
    for (int i = 0; i < made; i++) error = first_error(error, job->destroy(plans[i]));
    const bool has_results = call_end(error, cudaSuccess);

    for (int i = 0; i < count; i++) {
        cudaStreamDestroy(streams[i]);
        buffers_take(&buffers[i]);
        if (has_results) judge(use, trials[i], &buffers[i]);
    }
}

void run_job(const Job *job, const Trial *trial) {
    const Variant *variant = &trial->variant;
    Use use = {job, trial,
               .max_items = variant->plan_items > trial->n ? variant->plan_items : trial->n};
    if (variant->usage == USE_STREAMS || variant->usage == USE_LIFETIME) {
        use_whole_lives(&use, variant->usage == USE_STREAMS ? 2 : 1);
        return;
    }
    create(&use);
    switch (variant->usage) {
    case USE_REUSED: use_again(&use); break;
    case USE_REPEATED: use_repeatedly(&use); break;
    case USE_CAPTURED:
    case USE_GRAPH: use_in_graph(&use); break;
    default: use_once(&use);
    }
    destroy(&use);
}

// False if compute-sanitizer is watching, and would take too long over n items.
static bool is_affordable(size_t n) { return !session.is_under_sanitizer || n <= 150000; }

void run_variant(size_t n, Pattern pattern, Variant variant) {
    if (is_affordable(n)) run_trial(stage_runner, (Trial){n, pattern, .variant = variant});
}

void run_misaligned(size_t n, Variant variant) {
    for (unsigned skew = 0; skew < 2; skew++) {
        variant.in_skew = skew;
        variant.out_skew = 1 - skew;
        run_against_budgets(stage_runner, (Trial){n, PATTERN_RANDOM, .variant = variant});
    }
}

void run_in_orders(size_t n, Variant variant, uint64_t orders) {
    for (uint64_t order = 1; order <= orders && is_affordable(n); order++)
        run_trial(stage_runner, (Trial){n, PATTERN_RANDOM, variant, .block_order = order});
}
