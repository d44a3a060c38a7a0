# scanlab sweep on one right solution, which is compiled once, whatever the sanitizer says of it.
# shellcheck shell=bash source=tests/sweep/mocks.sh
source "${BASH_SOURCE%/*}/mocks.sh"

plant NONE "$sandbox/scan.cu"
sweep() { scanlab sweep 1 --from "$sandbox/scan.cu" -o swept "$@"; }

test_a_clean_sweep_keeps_its_logs() {
    exits 0 sweep --sizes '0, 512,0512'
    row 'n = 0' ok ok ok ok ok
    row 'n = 512' ok ok ok ok ok
    prints '^Stages: 1 clean, 0 at fault, 0 not judged'
    holds test "$(find swept/logs -name 'n*.log' | wc -l)" = 10
    holds grep -q -- '--error-exitcode 99 .*--leak-check full .* try -n 512 ' swept/logs/stage1/n512.memcheck.log
    holds grep -q 'RACECHECK SUMMARY' swept/logs/stage1/n512.racecheck.log
    json_is swept/sweep.json 1 format
    json_is swept/sweep.json logs/stage1/n512.initcheck.log stages 0 rows 1 cells initcheck log
}

test_runs_go_to_the_gpus_that_were_lent() {
    MOCK_COUNT=2 CUDA_VISIBLE_DEVICES=5,GPU-ab exits 0 sweep --sizes 1 -j 5 --per-gpu 1
    holds test "$(cat swept/logs/stage1/*.log | sed -n 's/^mock on GPU \([^:]*\):.*/\1/p' | sort -u | xargs)" = '5 GPU-ab'
}

# finds FAULT LINE KIND TOOL: the tool's log gives this finding, which the simulator does not.
finds() {
    MOCK_FAULT=$1 exits 1 sweep --sizes 1
    prints "scan.cu:$2: error: compute-sanitizer: .*\[$3\]$"
    prints "\"n = 1\" under $4: swept/logs/stage1/n1.$4.log"
    never_says '\[invalid-call\]|help: \(handout|0x[0-9a-f]+ is out of bounds'
    json_is swept/sweep.json gpu stages 0 rows 0 only
}

test_each_recorded_error_becomes_a_finding() {
    finds SHARED_OVERRUN 31 shared-out-of-bounds memcheck
    row 'n = 1' ERROR wrong wrong wrong ok disagree
    prints 'seen 4 times'
    prints 'only memcheck finds shared-out-of-bounds'
    finds FREED 32 global-out-of-bounds memcheck
    prints 'the address is 1 bytes after the nearest allocation'
    finds HOST_POINTER 32 global-out-of-bounds memcheck
    finds MISALIGNED 32 misaligned memcheck
    finds LEAK 58 leak memcheck
    finds LONG_MEMSET 46 copy-bounds memcheck
    finds TOO_MANY_THREADS 50 launch-config memcheck
    finds RACE 37 shared-race racecheck
    prints 'the other thread writes .*scan.cu:39'
    finds GLOBAL_UNWRITTEN 32 global-uninitialized initcheck
    finds WRONG_MASK 33 warp-mask synccheck
}

test_endless_code_is_waited_for_once() {
    MOCK_FAULT=GLOBAL_OVERRUN MOCK_KIND=timeout exits 1 sweep --sizes 1,2
    row 'n = 1' wrong wrong wrong wrong ok disagree
    row 'n = 2' - - - - ok
}

test_a_tool_that_gives_no_verdict_is_no_pass() {
    local script
    for script in 'echo "========= Error: Device not supported."; exit 1' 'exit 0' 'kill -9 $$'; do
        mock sanitizer "$script"
        SCANLAB_SANITIZER=$PWD/mocks/sanitizer exits 3 sweep --sizes 1
        row 'n = 1' unjudged unjudged unjudged unjudged ok
        json_is swept/sweep.json unjudged verdict
    done
}

test_without_a_gpu_or_the_tool() {
    MOCK_INIT=100 exits 3 sweep
    reports 'needs a GPU'
    reports ' check` looks for the same faults'
    SCANLAB_SANITIZER=$PWD/missing exits 3 sweep
    reports 'compute-sanitizer|SCANLAB_SANITIZER'
    holds test ! -e swept
}

test_wrong_usage() {
    local sizes
    for sizes in '' -1 1x 16777217 99999999999999999999 "$(seq -s, 65)"; do
        exits 2 sweep --sizes "$sizes"
    done
    exits 2 sweep --class .
    exits 2 sweep --per-gpu 0
    mkdir -p swept/logs
    exits 2 sweep
    reports 'holds other files'
    holds test -d swept/logs
}

run_tests
