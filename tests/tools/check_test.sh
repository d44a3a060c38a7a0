# scanlab check: what it shows, that it agrees with CTest, and that a warm answer is never stale.
# shellcheck shell=bash source=tests/tools/harness.sh
source "${BASH_SOURCE%/*}/harness.sh"

# The reference of stage 1, which includes a header from outside its folder.
spoilable() {
    mkdir -p mine/1-single-block elsewhere
    : >elsewhere/extra.h
    { echo '#include "../../elsewhere/extra.h"' && cat "$KIT/reference/1-single-block/scan.cu"; } \
        >mine/1-single-block/scan.cu
}
drop_barriers() { echo '#define __syncthreads()' >elsewhere/extra.h; }

test_it_stops_at_the_first_stage_that_fails() {
    spoilable
    exits 1 scanlab check --from mine --json report.json
    prints '^Stage 1 .* passed on the simulator'
    prints '^ +depth.* [0-9]+ +[0-9]+$'
    prints '^Stage 2 .* not started'
    prints '^Stage 3 .* to come'
    prints '^Next: read .*handout/2-multi-block.md, then edit mine/2-multi-block/scan.cu$'
    json_is report.json failed verdict
    json_is report.json passed stages 0 verdict
    json_is report.json not-started findings 0 kind
    exits 1 scanlab check 2 3 --from mine
    prints '^Stage 3 .* not started'
}

test_a_warm_answer_is_never_stale() {
    spoilable
    exits 0 scanlab check 1 --from mine
    cp "$out" first
    find "$SCANLAB_STATE/graded" -name compile.json -delete
    exits 0 scanlab check 1 --from mine
    holds cmp first "$out"
    holds test -z "$(find "$SCANLAB_STATE/graded" -name compile.json)"

    drop_barriers && touch -d 2001-01-01 elsewhere/extra.h
    exits 1 scanlab check 1 --from mine
    holds test "$(grep -c ': error: ' "$out")" = 1
    prints '^mine/1-single-block/scan.cu:[0-9]+: error: .*\[shared-[a-z]+\]$'
    # The command that it offers shows the same fault.
    eval "exits 1 scanlab check $(sed -n 's/^  try that input alone: .* check //p' "$out")"
    prints '\[shared-[a-z]+\]$'
}

test_one_input() {
    exits 0 scanlab check 1 --reference --input '3 1 7 0'
    prints '0 +3 +4 +11'
    exits 2 scanlab check 1 --reference --input '3 x'
}

test_a_compile_error_is_shown_once() {
    printf '#include "scan.h"\nint broken = missing;\n' >scan.cu
    exits 1 scanlab check 1 --from scan.cu
    prints '^Stage 1 .* does not compile'
    holds test "$(grep -c '^scan.cu(2): error' "$out")" = 1
    prints '^scan.cu:2: error: .*\[compile-error\]$'
}

test_a_broken_set_up_is_not_a_failure() {
    CUDACXX=/missing/nvcc exits 3 scanlab check 1 --reference --json report.json
    json_is report.json unjudged verdict
    NVCC_APPEND_FLAGS=--no-such-flag exits 3 scanlab check 1 --reference
    prints '^Stage 1 .* could not judge'
    prints 'no-such-flag.*'
}

test_watching() {
    spoilable
    "$SCANLAB" check 1 --from mine --watch >"$out" 2>"$err" &
    trap 'kill $!' EXIT
    eventually grep -q '^Watching' "$out"
    prints '^Stage 1 .* passed'
    echo 'broken' >elsewhere/extra.h
    eventually grep -q '^Stage 1 .* does not compile' "$out"
}

run_tests
