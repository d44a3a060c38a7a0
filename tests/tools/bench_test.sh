# scanlab bench: counts without a GPU, and with a mock one the table, the plot and each failure.
# shellcheck shell=bash source=tests/tools/harness.sh
# shellcheck disable=SC2016  # the mocks' variables are their own
source "${BASH_SOURCE%/*}/harness.sh"

export LD_LIBRARY_PATH=$MOCK_DRIVER_FOLDER${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# For a GPU this nvcc makes empty objects, and a benchmark that does as MOCK_BENCH says.
cd "$sandbox" || exit 1
mock nvcc 'all=$*; out=${all#* -o }; out=${out%% *}
case $all in
*-arch=sm_*" -c "*) : >"$out" ;;
*-arch=sm_*" -o bench"*) printf "#!/bin/sh\n%s\n" "$MOCK_BENCH" >"$out" && chmod +x "$out" ;;
*-arch=sm_*) printf "#!/bin/sh\n" >"$out" && chmod +x "$out" ;;
*) exec "$NVCC" "$@" ;;
esac'

on_mock_gpu() { CUDACXX=$sandbox/mocks/nvcc MOCK_BENCH=$1 scanlab bench "${@:2}"; }
line() { printf "echo '{\"work\":\"a<b\",\"items\":%s,%s}';" "$1" "$2"; }
took() { printf '"%s":{"median":%s,"low":%s,"high":%s}' "$1" "$2" "$2" "${3:-$2}"; }
timed=$(line 1048576 "\"microseconds\":{$(took stage 5),$(took copy 4),$(took cub 10 11),$(took cpu 1234.4)}")

test_times_are_a_table_a_plot_and_json() {
    exits 0 on_mock_gpu "echo a stray printf; $timed $(line 670000 '"skipped":"too large"')" 2 --json r.json
    prints 'Mock GPU 0, CUDA 1[23]\.[0-9]+, calls back to back'
    prints 'a<b +2\^20 +5\.0 +4\.0 +10\.0 +- +1,234 +10% +0\.80 +2\.00$'
    prints '670,000 +too large'
    holds grep -q '>a&lt;b</text>' bench.svg
    holds grep -q 'CUB: 10.0 microseconds' bench.svg
    json_is r.json passed verdict
    json_is r.json 10 stages 0 works 0 microseconds cub median
}

test_options_reach_the_program() {
    exits 0 on_mock_gpu "[ \"\$*\" = 'cold 5000' ] || exit 1; $timed" 2 --cold --most-items 5000 -o p.svg
    prints 'emptied cache'
    holds test -s p.svg
}

test_a_wrong_result_is_not_timed() {
    exits 1 on_mock_gpu "$(line 1024 '"faulty":"stage","wrong_at":513') exit 1" --json r.json
    prints 'wrong at item 513.*\[wrong-result\]'
    prints 'check 1'
    never_says 'Stage 2'
    holds test ! -e bench.svg
    json_is r.json failed verdict
}

test_other_failures() {
    exits 1 on_mock_gpu "$(line 1024 '"faulty":"stage","error":"cudaErrorNotYetImplemented"')" 2
    prints '\[not-started\]'
    exits 1 on_mock_gpu "$timed kill -SEGV \$\$" 2
    prints '2\^20'
    prints 'Segmentation fault \[crash\]'
    exits 3 on_mock_gpu "$(line 1024 '"faulty":"cub","wrong_at":0')" 2
    prints 'cub fails.*\[broken-setup\]'
}

test_without_a_gpu_it_counts() {
    MOCK_INIT=100 exits 0 scanlab bench 1 --reference --json r.json
    prints 'There is no GPU'
    prints '^items +512$'
    prints '^depth.* [0-9]+$'
    never_says 'microseconds'
    holds test ! -e bench.svg
    json_is r.json 512 stages 0 counts 0 n
}

run_tests
