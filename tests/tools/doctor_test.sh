# scanlab doctor names each broken set-up with its cure, and no verb blames the student for one.
# shellcheck shell=bash source=tests/tools/harness.sh
# shellcheck disable=SC2016  # the mocks' variables are their own
source "${BASH_SOURCE%/*}/harness.sh"

export LD_LIBRARY_PATH=$MOCK_DRIVER_FOLDER${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# This nvcc compiles once and then reuses the object. Its programs for a GPU do as MOCK_KERNEL says.
cd "$sandbox" || exit 1
mock nvcc 'case $* in
*-arch=sm_*) printf "#!/bin/sh\n%s\n" "$MOCK_KERNEL" >"${!#}" && chmod +x "${!#}" ;;
*"-c probe.cu") ;;
*) exec "$NVCC" "$@" ;;
esac'
mock sanitizer '[[ $1 == --version ]] && echo Version 2025.1 || eval "$MOCK_SANITIZER"'
export CUDACXX=$sandbox/mocks/nvcc SCANLAB_SANITIZER=$sandbox/mocks/sanitizer
export MOCK_KERNEL='exit 0' MOCK_SANITIZER='echo "========= ERROR SUMMARY: 0 errors"'

test_no_gpu_is_no_problem() {
    CUDACXX='' MOCK_INIT=100 exits 0 scanlab doctor
    prints 'toolkit +.*release 1[23]\.'
    prints 'simulator +will run'
    prints 'GPU +skipped: no GPU'
}

test_output_and_errors_keep_their_order_in_one_file() {
    mock nvcc '"$NVCC" "$@" && printf "a remark"'
    export CUDACXX=$PWD/mocks/nvcc MOCK_INIT=100
    exits 0 scanlab doctor
    exits 0 bash -c '"$SCANLAB" doctor 2>&1' # nothing is compiled now, so nothing else flushes
    holds grep -q '^  compute-sanitizer ' <(grep -B1 '^a remark$' "$out")
}

test_a_healthy_gpu() {
    exits 0 scanlab doctor
    prints 'GPU 0 +Mock GPU 0, compute capability 8.6, 8 GiB'
    prints 'compute-sanitizer +will run'
}

test_no_sanitizer() {
    SCANLAB_SANITIZER=/missing exits 0 scanlab doctor
    prints 'GPU +will run'
    prints 'compute-sanitizer +skipped'
}

test_driver_problems() {
    MOCK_DRIVER=11040 exits 3 scanlab doctor
    prints "supports CUDA 11.4, which is older than the toolkit's"
    prints 'help: update the driver to version 5[0-9]{2}'
    prints 'simulator +will run'
    MOCK_INIT=803 exits 3 scanlab doctor
    prints 'does not start: mock mismatch'
    prints 'help: .*restart'
}

test_gpu_problems() {
    MOCK_GPU=35 exits 3 scanlab doctor
    prints 'compute capability 3.5, and CUDA .* needs at least [57]\.[05]'
    prints 'help: .*CUDA_VISIBLE_DEVICES='
    MOCK_KERNEL='echo all devices are busy; exit 1' exits 3 scanlab doctor
    prints 'GPU 0 cannot run a kernel'
    prints 'all devices are busy'
}

test_sanitizer_problems() {
    MOCK_SANITIZER='echo "========= Error: Device not supported."; exit 1' exits 3 scanlab doctor
    prints 'compute-sanitizer refuses GPU 0'
    prints 'GPU +will run'
    MOCK_SANITIZER='exit 0' exits 3 scanlab doctor
    prints 'compute-sanitizer fails on GPU 0'
}

# in_every_verb PATTERN
in_every_verb() {
    local verb
    echo 'int main() {}' >right.cu
    for verb in doctor 'run right.cu --json report.json'; do
        read -ra words <<<"$verb"
        exits 3 scanlab "${words[@]}"
        holds grep -Eq "$1" "$out" "$err"
        never_says 'compile-error'
    done
    json_is report.json broken-setup findings 0 kind
}

test_a_host_compiler_too_new() {
    mock g++ 'exec "$HOST_CXX" -U__GNUC__ -D__GNUC__=99 "$@"'
    CUDACXX='' CUDAHOSTCXX=$PWD/mocks/g++ in_every_verb 'export CUDAHOSTCXX=g\+\+-1[0-9]'
}

test_a_tool_taken_away() {
    CUDACXX=/missing/nvcc in_every_verb 'nvcc is missing'
    CUDAHOSTCXX=/missing/g++ in_every_verb 'g\+\+ is missing'
    mock nvcc '[[ $1 == --version ]] && exec "$NVCC" "$@"; echo "sh: 1: cicc: not found"; exit 127'
    CUDACXX=$PWD/mocks/nvcc in_every_verb 'cicc: not found'
}

test_another_major_version() {
    mock nvcc 'echo "Cuda compilation tools, release 11.8, V11.8.89"'
    CUDACXX=$PWD/mocks/nvcc in_every_verb 'is CUDA 11.8'
}

test_a_full_disk() {
    mock nvcc '[[ $1 == --version ]] && exec "$NVCC" "$@"
        echo "right.cu:1:1: fatal error: error writing to x.s: No space left on device"; exit 1'
    CUDACXX=$PWD/mocks/nvcc in_every_verb 'disk is full'
}

run_tests
