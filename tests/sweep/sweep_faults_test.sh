# scanlab sweep on planted faults: the simulator's real verdict beside a real GPU's recorded one.
# shellcheck shell=bash source=tests/sweep/mocks.sh
source "${BASH_SOURCE%/*}/mocks.sh"

# sweeps FAULT CELL...
sweeps() {
    plant "$1" scan.cu
    exits 1 scanlab sweep 1 --from scan.cu --sizes 512
    row 'n = 512' "${@:2}"
}

test_both_sides_find_it() {
    sweeps RACE ok ERROR ok wrong ERROR
    prints 'disagree on 0'
    sweeps GLOBAL_UNWRITTEN ok ok ERROR ok ERROR
    sweeps WRONG_MASK ERROR wrong wrong ERROR ERROR
}

test_only_the_simulator_finds_it() {
    sweeps SHARED_UNWRITTEN ok ok ok ok ERROR disagree
    prints 'only the simulator finds shared-uninitialized: initcheck watches global memory alone'
    sweeps GLOBAL_OVERRUN wrong wrong wrong wrong ERROR disagree
    prints 'only the simulator finds global-out-of-bounds: .*another allocation'
    holds test "$(grep -c 'the suite failed' "$out")" = 1
}

test_the_rows_are_the_tests_that_a_gpu_runs() {
    MOCK_FAULT=NONE exits 0 scanlab sweep 1 --reference
    row 'every size from 0 to 512' ok ok ok ok ok
    never_says 'budgets'
}

test_code_that_does_not_compile() {
    echo 'not CUDA' >scan.cu
    exits 1 scanlab sweep 1 --from scan.cu
    row 'Stage 1 .*' does not compile
    prints '^scan.cu:1: .*\[compile-error\]'
}

run_tests
