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

run_tests
