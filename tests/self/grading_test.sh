#!/usr/bin/env bash
# The stage tests as a grader meets them: through CTest, and through their two programs.
# shellcheck source=tests/tools/harness.sh
source "$KIT/tests/tools/harness.sh"

reference=$KIT/reference/1-single-block/scan.cu
compile() { "$PROGRAMS/scanlab-stage" compile 1 --from scan.cu --out work "$@"; }
suite() { "$PROGRAMS/stage1-sim" --out work "$@"; }

# Runs the build's stage tests, with CTest's own files kept here.
grade() {
    echo "subdirs([[$BUILD]])" >CTestTestfile.cmake
    SCANLAB_CHECK_FROM=$1 SCANLAB_CHECK_OUT=$PWD/work CUDA_VISIBLE_DEVICES='' \
        "$CTEST" --output-on-failure "${@:2}"
}

test_ctest_passes_the_reference_and_then_fails_the_skeleton() {
    exits 0 grade "$KIT/reference" -L stage1
    prints 'stage1.memcheck .*Skipped'
    json_is work/stage1/budgets.json passed verdict
    exits 8 grade "$KIT/stages" -L stage1
    prints 'stages/1-single-block/scan.cu:[0-9]+: error: .*\[not-started\]'
    prints 'stage1.budgets .*Not Run'
    holds test ! -e work/stage1/budgets.json
}

test_a_missing_file_fails_its_own_stage_alone() {
    mkdir -p mine/1-single-block
    cp "$reference" mine/1-single-block
    exits 8 grade "$PWD/mine" -R 'stage[12].compile'
    json_is work/stage1/compile.json passed verdict
    json_is work/stage2/compile.json not-started findings 0 kind
}

test_only_what_changed_is_compiled() {
    mock nvcc "echo ran >>'$PWD/runs'; exec '$NVCC' \"\$@\""
    export CUDACXX=$PWD/mocks/nvcc
    cp "$reference" scan.cu
    exits 0 compile --checked-only
    touch scan.cu
    exits 0 compile --checked-only
    holds test "$(wc -l <runs)" = 1

    echo '#error hides the header of the kit' >scan.h
    exits 1 compile --checked-only
    rm scan.h
    echo 'not C' >scan.cu
    touch -d 2001-01-01 scan.cu
    exits 1 compile --checked-only
    prints 'scan.cu:1: error: .*\[compile-error\]'
    exits 3 suite full-tile
}

# As when an endless recursion runs out of time just before it would run out of stack.
test_a_timeout_has_its_line_with_no_stack_left() {
    sed 's/while (size < (int)n) size \*= 2;/for (void *volatile all = __builtin_alloca(64 << 20); all;) {}/' \
        "$reference" >scan.cu
    NVCC_APPEND_FLAGS=-Xcompiler=-fno-stack-clash-protection exits 0 compile --checked-only
    exits 1 suite full-tile --from scan.cu
    prints "scan.cu:$(grep -n alloca scan.cu | cut -d: -f1): error: .*still running.*\[timeout\]"
}

test_a_broken_toolchain_is_not_the_students_fault() {
    cp "$reference" scan.cu
    mock nvcc 'echo "/usr/include/host_config.h:143:2: error: unsupported GNU version"; exit 1'
    CUDACXX=$PWD/mocks/nvcc exits 3 compile
    prints '^SCANLAB: COULD NOT JUDGE$'
    json_is work/stage1/compile.json unjudged verdict
}

test_a_required_gpu_and_a_stage_left_out_cannot_pass() {
    cp "$reference" scan.cu
    CUDA_VISIBLE_DEVICES='' exits 77 compile --gpu
    CUDA_VISIBLE_DEVICES='' exits 3 compile --gpu --require-gpu
    sed 's/"number": 1,/&"left_out": true,/' "$KIT/stages.json" >stages.json
    SCANLAB_MANIFEST=stages.json exits 3 compile
    prints 'stage 1 is not part of this kit'
}

test_one_input_and_the_seed() {
    # Saved on Windows, in a folder whose name a shell would expand.
    # shellcheck disable=SC2016
    local folder='a $b `c`, d'
    mkdir "$folder"
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$KIT/tests/honest/chatty_block.cu"; } >"$folder/scan.cu"
    exits 0 compile --checked-only --from "$folder/scan.cu"
    exits 0 suite try --input '3, 1 7 0'
    prints 'total 11'
    prints '^got +0 +3 +4 +11$'
    exits 2 suite try --input '3 x'
    exits 2 suite try --input '2147483647 -1 2'
    exits 2 suite try -n 99999999999

    SCANLAB_SEED=7 exits 0 suite try -n 9 --pattern random
    json_is work/stage1/try.json 7 seed
    cp "$out" first
    SCANLAB_SEED=8 exits 0 suite try -n 9 --pattern random
    holds test "$(cat first)" != "$(cat "$out")"
    SCANLAB_SEED=x exits 3 suite full-tile

    exits 0 suite full-tile
    never_says total
}

run_tests
