# scanlab run: verdicts, options and the compile cache.
# shellcheck shell=bash source=tests/tools/harness.sh
source "${BASH_SOURCE%/*}/harness.sh"

# A program whose kernel writes to slot argv[1] of four, and which then does as argv[2] says.
write_program() {
    cat >"$1" <<'CUDA'
#include <stdio.h>
#include <stdlib.h>
__global__ void put(int *slots, int i) { slots[i] = 7; }
int main(int argc, char **argv) {
    int *slots, value = 0, i = atoi(argv[1]);
    cudaMalloc(&slots, 4 * sizeof(int));
    put<<<1, 1>>>(slots, i);
    cudaMemcpy(&value, slots + i % 4, sizeof value, cudaMemcpyDeviceToHost);
    printf("value %d\n", value);
    char then = argc > 2 ? argv[2][0] : ' ';
    if (then != 'l') cudaFree(slots);
    if (then == 'a') abort();
    if (then == 'r') printf("read %c\n", getchar());
    return then == 'x' ? 3 : 0;
}
CUDA
}

test_optimised_code_shows_a_misaligned_vector() {
    cat >pair.cu <<'CUDA'
__global__ void copy(int2 *out, const int2 *in) { *out = *in; }
int main() {
    int *items;
    cudaMalloc(&items, 8 * sizeof(int));
    cudaMemset(items, 0, 8 * sizeof(int));
    copy<<<1, 1>>>((int2 *)(items + 4), (int2 *)(items + 1));
    cudaFree(items);
}
CUDA
    exits 1 scanlab run pair.cu --optimised
    reports '^pair.cu:1: error: .*\[misaligned\]$'
}

test_verdicts() {
    write_program put.cu
    exits 0 scanlab run put.cu --json ok.json -- 1
    holds test "$(cat "$out" "$err")" = 'value 7'
    json_is ok.json passed verdict

    exits 1 scanlab run put.cu --json bad.json -- 4
    reports '^put.cu:3: error: .*\[global-out-of-bounds\]$'
    json_is bad.json global-out-of-bounds findings 0 kind
    json_is bad.json 3 findings 0 line

    exits 0 scanlab run put.cu -- 1 leak
    reports '^put.cu:6: warning: .*\[leak\]$'
    exits 1 scanlab run put.cu --json exit.json -- 1 x
    reports 'status 3.*\[exit-status\]'
    json_is exit.json 3 exit_status
    exits 1 scanlab run put.cu -- 1 abort
    reports '\[crash\]'

    INPUT=Q exits 0 scanlab run put.cu -- 1 read
    prints '^read Q'
    exits 0 scanlab run put.cu --json - -- 1
    json_is "$out" passed verdict
}

test_code_that_does_not_build() {
    printf 'int main() {\n    cudaThreadExit(1, 2);\n    return missing;\n}\n' >old.cu
    exits 1 scanlab run old.cu --json old.json
    reports '^old.cu\(3\): error: identifier "missing"'
    reports '^old.cu:2: error: .*\[compile-error\]$'
    json_is old.json failed verdict

    printf '__global__ void k(int *p) {\n    *p = __shfl_up(*p, 1);\n}\nint main() {}\n' >shfl.cu
    exits 1 scanlab run shfl.cu
    reports 'help: .*__shfl_up_sync'

    echo 'int helper() { return 0; }' >part.cpp
    exits 1 scanlab run part.cpp
    reports 'no main function'
}

test_what_is_not_simulated() {
    printf 'extern "C" int cublasInit();\nint main() {\n    return cublasInit();\n}\n' >blas.cu
    exits 3 scanlab run blas.cu --json blas.json
    reports '^blas.cu:3: could not judge: .*cublasInit.*\[not-simulated\]$'
    json_is blas.json unjudged verdict
    echo '__global__ void inner() {} __global__ void outer() { inner<<<1, 1>>>(); }' >nested.cu
    exits 3 scanlab run nested.cu
}

test_several_files_share_device_code() {
    echo '__device__ int offset = 2; __device__ int twice(int x) { return 2 * x; }' >math.cu
    echo 'int twenty(void) { return sizeof (int){0} * 5; }' >plain.c
    cat >main.cu <<'CUDA'
#include <stdio.h>
extern "C" int twenty(void);
__device__ int twice(int);
__global__ void show(int x) { printf("%d\n", twice(x)); }
int main() { show<<<1, 1>>>(twenty()); return cudaDeviceSynchronize(); }
CUDA
    exits 0 scanlab run main.cu math.cu plain.c
    prints '^40$'
}

# shellcheck disable=SC2016  # the point is that nothing expands
test_names_and_macros_stay_text() {
    local folder='a, $HOME `touch hit`' word='a, $HOME `touch hit` \ "'
    mkdir "$folder"
    echo '#define NUMBER 5' >"$folder/number.h"
    printf '\xef\xbb\xbf#include <stdio.h>\r\n#include <number.h>\r\n%s\r\n' \
        'int main() { printf("%d %s\n", NUMBER, WORD); }' >"$folder/$folder.CU"
    exits 0 scanlab run "$folder/$folder.CU" -I "$folder" '-DWORD="a, $HOME `touch hit` \\ \""'
    holds test "$(cat "$out")" = "5 $word"
}

test_the_cache_is_used_and_never_stale() {
    mock nvcc "[[ \$* != *' -c '* ]] || echo >>${PWD@Q}/compiles; exec ${NVCC@Q} \"\$@\""
    export CUDACXX=$PWD/mocks/nvcc
    mkdir include
    echo '#define VALUE 1' >include/value.h
    printf '#include <stdio.h>\n#include "value.h"\nint main() { printf("%%d", VALUE MORE); }' >v.cpp
    gives() {
        exits 0 scanlab run v.cpp -Iinclude "-DMORE=${3-}"
        holds test "$(cat "$out") after $(wc -l <compiles)" = "$1 after $2"
    }
    gives 1 1
    touch v.cpp
    gives 1 1
    echo '#define VALUE 2' >older.h # the same size, and an older time
    touch -d 2001-01-01 older.h
    mv older.h include/value.h
    gives 2 2
    echo '#define VALUE 1' >include/value.h
    gives 1 2
    gives 11 3 +10
    echo '#define VALUE 3' >value.h # hides the other
    gives 3 4
}

test_the_cache_is_bounded() {
    mkdir -p "$SCANLAB_STATE/cache"
    truncate -s 600M "$SCANLAB_STATE/cache/old"
    touch -d 2001-01-01 "$SCANLAB_STATE/cache/old"
    echo 'int main() {}' >empty.c
    exits 0 scanlab run empty.c
    holds test ! -e "$SCANLAB_STATE/cache/old"
}

test_twice_at_once() {
    echo 'int main() {}' >twice.cu
    scanlab run twice.cu &
    exits 0 scanlab run twice.cu
    holds wait $!
}

test_an_interrupt_leaves_nothing_behind() {
    mock nvcc "[[ \$* == *' -c '* ]] || exec ${NVCC@Q} \"\$@\"
        flock ${PWD@Q}/compiling -c 'touch \"${PWD}/started\"; sleep 600'"
    echo 'int main() {}' >slow.c
    CUDACXX=$PWD/mocks/nvcc "$SCANLAB" run slow.c 2>"$err" &
    eventually test -e started
    kill -TERM $!
    wait $!
    holds test $? = 143
    reports interrupted
    holds flock -w 60 compiling true
    exits 0 scanlab run slow.c
    holds test -z "$(ls "$SCANLAB_STATE/scratch")"
}

run_tests
