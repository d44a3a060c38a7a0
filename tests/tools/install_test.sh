# The archive works with its checkout gone, and other projects can use the kit from it or from git.
# shellcheck shell=bash source=tests/tools/harness.sh
source "${BASH_SOURCE%/*}/harness.sh"

unset SCANLAB_STATE CFLAGS
export XDG_CACHE_HOME=$sandbox/cache CUDACXX=$NVCC CUDAHOSTCXX=$HOST_CXX CXX=$HOST_CXX
export CMAKE_PREFIX_PATH=$KIT/.scanlab/conda:$KIT/.scanlab/debs/usr:${CMAKE_PREFIX_PATH-}
export CMAKE_BUILD_PARALLEL_LEVEL=2
consumer=$KIT/tests/tools/consumer

copy_kit() {
    mkdir checkout
    tar -C "$KIT" --exclude=./.scanlab --exclude=./.git --exclude='./build*' -c . | tar -C checkout -x
}

# check_consumer CMAKE_OPTION...
check_consumer() {
    exits 0 "$CMAKE" -S "$consumer" -B consumer -DCMAKE_CUDA_ARCHITECTURES=80 "$@"
    exits 0 "$CMAKE" --build consumer
    exits 0 "${CMAKE%/*}/ctest" --test-dir consumer -E racy --verbose --no-tests=error
    prints '0 3 4 11'
    exits 8 "${CMAKE%/*}/ctest" --test-dir consumer -R racy --output-on-failure
    prints 'reverse.cu:[0-9]+: error: .*\[shared-'
}

check_instructors_verbs() {
    exits 0 scanlab export student kit
    holds test -x kit/scanlab -a ! -e kit/tools/course
    exits 0 scanlab export gradescope grader
    exits 2 scanlab export student solved --solved 1
    mkdir class && cp -r solutions/share/scanlab/reference class/ada && cp -r kit/stages class/bob
    exits 0 scanlab grade class -o marks --stages 1
    holds grep -Eq '^"?ada"?,10,10' marks/grades.csv
    holds grep -Eq '^"?bob"?,0,0' marks/grades.csv
}

test_the_archive() {
    copy_kit
    exits 0 "$CMAKE" -S checkout -B checkout/build -DSCANLAB_FROM=reference -DSCANLAB_LIBRARY=ON \
        -DSCANLAB_LIBRARY_ARCH=sm_80
    exits 0 "$CMAKE" --build checkout/build --target scanlab scanlab_scan scanlab_scan_sim
    exits 0 "${CMAKE%/*}/cpack" --config checkout/build/CPackConfig.cmake -B .
    exits 0 "$CMAKE" --install checkout/build --prefix "$PWD/solutions" --component references
    holds test -f solutions/share/scanlab/reference/1-single-block/scan.cu
    mkdir installed && tar -C installed --strip-components=1 -xf scanlab-*.tar.gz
    rm -rf checkout _CPack_Packages
    holds test -z "$(find installed -name reference -o -name mutants -o -name honest)"

    SCANLAB=$PWD/installed/bin/scanlab
    exits 0 scanlab run "$consumer/reverse.cu"
    exits 1 scanlab run "$consumer/reverse.cu" -DNO_BARRIER
    CUDA_VISIBLE_DEVICES='' exits 0 scanlab doctor
    exits 2 scanlab check --reference
    exits 0 scanlab check 1 --from solutions/share/scanlab/reference
    exits 0 scanlab trace "$consumer/reverse.cu" -o program.html
    exits 0 scanlab trace 1 --from solutions/share/scanlab/reference -o stage.html
    holds grep -q scan_block stage.html
    if scanlab --help | grep -q '^  export '; then check_instructors_verbs; fi
    check_consumer -DCMAKE_PREFIX_PATH="$PWD/installed"
}

test_the_runtime_is_nvccs_own() {
    mkdir -p other/lib && touch other/lib/libcudart{.so,_static.a}
    exits 0 "$CMAKE" -S "$KIT" -B build -DCMAKE_PREFIX_PATH="$PWD/other"
    exits 1 grep 'other/lib/libcudart' build/CMakeCache.txt
}

test_a_git_url() {
    copy_kit
    git -C checkout init -q -b main
    git -C checkout add .
    git -C checkout -c user.name=test -c user.email=test@localhost commit -qm kit
    check_consumer -DKIT_URL="file://$PWD/checkout" -DSCANLAB_LIBRARY_ARCH=sm_80
}

run_tests
