# What `export` writes works alone, somewhere else.
# shellcheck shell=bash source=tests/tools/harness.sh
source "${BASH_SOURCE%/*}/harness.sh"

unset SCANLAB_STATE
export CUDACXX=$NVCC CUDAHOSTCXX=$HOST_CXX CUDA_VISIBLE_DEVICES='' CFLAGS=''
export CMAKE_PREFIX_PATH=$KIT/.scanlab/conda:$KIT/.scanlab/debs/usr:${CMAKE_PREFIX_PATH-}
PATH=${CMAKE%/*}:$PATH

test_a_students_kit() {
    exits 0 scanlab export student kit --stages 2,5 --solved 1,4
    mv kit 'my kit' && cd 'my kit' || return
    exits 1 ./scanlab check
    prints 'stages/2-multi-block/scan.cu:.*\[not-started\]'
    cp "$KIT/tests/honest/reduce_then_scan.cu" stages/2-multi-block/scan.cu
    exits 0 ./scanlab check 1 2
    exits 1 ./scanlab check 5
    prints 'stages/5-single-pass/.*\[not-started\]'

    exits 3 ./scanlab check 3
    exits 8 ctest --test-dir .scanlab/build -L stage3
    exits 2 ./scanlab check --reference
    exits 2 ./scanlab test
    exits 2 ./scanlab export student again
    exits 2 ./scanlab grade
}

# Stage 1 is right, and stage 2 lacks a barrier.
hand_in() {
    mkdir stages && cp -r "$KIT"/reference/[12]-* stages/
    sed -i '/__syncthreads/d' stages/2-multi-block/scan.cu
    tar -cf "$1" stages
    chmod go+x "$sandbox" # root grades as another user
}

test_gradescope() {
    exits 0 scanlab export gradescope upload --stages 1-2
    mkdir -p autograder/{source,submission,results}
    (cd autograder/source && "$CMAKE" -E tar xf ../../upload/autograder.zip)
    cp autograder/source/run_autograder autograder/
    export AUTOGRADER=$PWD/autograder
    local results=autograder/results/results.json

    exits 3 autograder/run_autograder # before it is set up
    exits 1 grep '"score"' $results

    exits 0 bash autograder/source/setup.sh
    hand_in autograder/submission/handin.tar
    exits 0 autograder/run_autograder
    holds grep -Eq '^\{"score": 10(\.0)?,' $results
    json_is $results passed tests 0 status
    holds grep -q 'scan.cu:[0-9]*: error: .*\[shared-' $results
    exits 1 grep -F "$(cat autograder/source/seed)" $results

    # Neither platform has namespaces, and Autolab limits processes and the size of a file.
    ((EUID == 0)) || return 0
    exits 0 prlimit --nproc=100 --fsize=$((100 << 20)) autograder/source/kit/scanlab grade --single \
        autograder/submission -o marks --stages 1 --isolation user
    holds grep -q ',10,10' marks/grades.csv
}

test_autolab() {
    if ! command -v make >/dev/null; then
        echo "  skipped: there is no make"
        return
    fi
    exits 0 scanlab export autolab upload --stages 1-2
    mkdir job && cp upload/autograde.tar job/ && cp upload/autograde-Makefile job/Makefile
    cd job || return
    exits 0 make
    prints 'no score yet'
    hand_in handin.tar
    exits 0 make
    prints 'scan.cu:[0-9]*: error: .*\[shared-'
    holds grep -Eq '^\{"scores": \{"stage1": 10(\.0)?, "stage2": 0(\.0)?\}\}$' <(tail -n 1 "$out")
}

run_tests
