# Marks, stored results, and what a rerun redoes.
# shellcheck shell=bash source=tests/course/common.sh
source "${BASH_SOURCE%/*}/common.sh"

grade() { scanlab grade class -o grades --stages 1 "$@"; }
reruns() { reports "^scanlab: $1 of [0-9]+ submissions have tests to run"; }

test_marks_and_reruns() {
    # As Notepad saves it, and with a fault that costs one point.
    { printf '\xef\xbb\xbf' && sed 's/cudaGetLastError()/cudaSuccess/; s/$/\r/' "$right"; } |
        put class/ada/1-single-block/scan.cu
    cp -r "$KIT/stages" class/bob
    mkdir class/cy
    exits 0 grade
    has_lines grades/grades.csv student,stage1,total ada,9,9 bob,0,0 cy,0,0
    prints '^No source code from: cy$'
    holds grep -Eq '^ +2 +not-started ' grades/summary.txt
    holds grep -Eq '^stages/1-single-block/scan.cu:[0-9]+: .*\[error-ignored\]$' grades/reports/ada.txt
    holds test "$(stat -c %a grades)" = 700

    local seed
    seed=$(sed -n 's/.*"seed": //p' grades/grading.json)
    json_is grades/results/ada.json "$seed" stages 1 tests 1 seed
    json_is grades/results/ada.json 1 format
    exits 1 grep -r "$seed" grades/reports

    echo '// another stage' >>class/bob/2-multi-block/scan.cu
    sed 's/"points": 3}/"points": 0.25}/' "$KIT/stages.json" >points.json
    exits 0 grade --points points.json
    reruns 0
    has_lines grades/grades.csv student,stage1,total ada,6.25,6.25 bob,0,0 cy,0,0

    : >class/bob/1-single-block/scan.cu
    exits 0 grade
    reruns 1
    reports '^\[1/1\] bob: 0 of 10 points'
}

test_new_rules_or_a_new_seed_run_the_tests_again() {
    mkdir -p class/ada
    exits 0 grade --seed 7
    exits 0 grade
    reruns 0
    exits 0 grade --seed 8
    reruns 1
    sed 's/"depth": 200/"depth": 100/' "$KIT/stages.json" >budgets.json
    exits 0 grade --points budgets.json
    reruns 1
}

test_stored_results_that_cannot_be_used() {
    mkdir -p class/{ada,bob}
    exits 0 grade
    truncate -s 40 grades/results/ada.json
    exits 0 grade
    reruns 1
    sed -i '0,/"format": 1/s//"format": 2/' grades/results/bob.json
    exits 3 grade
    reports 'bob.json was written by a newer scanlab'
    json_is grades/results/bob.json 2 format
}

test_no_verdict_is_no_zero() {
    put class/ada/scan.cu '#include "/dev/zero"'
    put class/bob/scan.cu a && put class/bob/scan-1.cu b
    mkdir class/cy
    exits 3 grade --memory 50
    has_lines grades/grades.csv student,stage1,total ada,, bob,, cy,0,0
    prints 'ada, stage 1: it took over 50 MB of memory'
    prints 'bob, stage 1: .* differ'
    holds grep -q '"total": null' grades/grades.json
    rm class/bob/*
    exits 3 grade --memory 50
    reruns 2
}

test_nothing_is_overwritten() {
    mkdir -p class/ada
    put grades/grades.csv mine
    exits 2 grade
    reports 'grades.csv that grade did not write'
    has_lines grades/grades.csv mine
    exits 2 scanlab grade class -o class/grades
    reports 'among the submissions'
    exits 2 scanlab grade class -o other --roster other/canvas.csv
    reports 'move it first'
}

test_usage() {
    mkdir -p class/ada
    exits 2 scanlab grade class
    reports '-o DIR'
    local wrong
    for wrong in '-j 0' '--seed x' '--isolation none' '--column a' '--sbatch a' '--points absent' \
        '--solved 1' '--stages 12' '--roster absent' 'class'; do
        # shellcheck disable=SC2086
        exits 2 grade $wrong
    done
    holds test ! -e grades
}

test_without_isolation_nothing_is_graded() {
    put class/ada/scan.cu <"$right"
    mock bwrap 'echo "bwrap: No permissions to create new namespace"; exit 1'
    PATH=$PWD/mocks:$PATH exits 3 grade --isolation bubblewrap
    reports 'cannot be isolated here'
    reports 'No permissions'
    holds test ! -e grades
}

test_compilers_behind_wrapper_scripts() {
    put class/ada/scan.cu <"$right"
    mkdir -p elsewhere/bin
    ln -s "$HOST_CXX" elsewhere/bin/g++
    mock nvcc "exec ${CUDA_BIN@Q}/nvcc \"\$@\""
    mock g++ "exec ${PWD@Q}/elsewhere/bin/g++ \"\$@\""
    CUDACXX=$PWD/mocks/nvcc CUDAHOSTCXX=$PWD/mocks/g++ exits 0 grade
    has_lines grades/grades.csv student,stage1,total ada,10,10
}

test_a_compiler_that_needs_more_than_the_sandbox_has() {
    put class/ada/scan.cu <"$right"
    put site.sh "compiler=${CUDA_BIN@Q}/nvcc"
    mock nvcc "source ${PWD@Q}/site.sh && exec \"\$compiler\" \"\$@\""
    CUDACXX=$PWD/mocks/nvcc exits 3 grade
    reports 'mocks/nvcc does not run in it .*site.sh.*CUDACXX'
    holds test ! -e grades
}

run_tests
