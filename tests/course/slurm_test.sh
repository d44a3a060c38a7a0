# `grade --slurm` on the real Slurm that slurm_node.sh starts.
# shellcheck shell=bash source=tests/course/common.sh
source "${BASH_SOURCE%/*}/common.sh"
: "${SLURM_NODE_FOLDER:?run this under slurm_node.sh}"

grade=("$SCANLAB" grade class --stages 1 --seed 5)

test_an_array_gives_what_one_machine_gives() {
    put class/ada/scan.cu <"$right"
    sed /__syncthreads/d "$right" | put "class/bo o'neil/scan.cu"
    mkdir class/cy
    sed 's/"points": 3}/"points": 4}/' "$KIT/stages.json" >points.json
    exits 0 "${grade[@]}" --points points.json -o here
    exits 0 "${grade[@]}" --points points.json -o there --slurm -j 2 --sbatch=--time=10
    reports '^\[3/3\] graded on Slurm'
    has_lines there/grades.csv student,stage1,total ada,11,11 "bo o'neil,0,0" cy,0,0
    holds diff -r -x slurm here there
    exits 0 scontrol --oneliner show jobs
    holds test "$(grep -c 'ArrayTaskThrottle=2 .*COMPLETED.*TimeLimit=00:10:00' "$out")" = 3

    exits 0 "${grade[@]}" -o there --slurm
    never_says 'Submitted batch job'
    holds grep -qx ada,10,10 there/grades.csv
}

test_a_job_outlives_a_killed_command() {
    mkdir -p class/{ada,bob}
    "${grade[@]}" -o grades --slurm --sbatch=--hold >/dev/null 2>progress &
    eventually grep -qs 'waiting for Slurm' progress
    kill -9 $!
    wait $! 2>/dev/null
    scontrol release "$(sed -n 's/^Submitted batch job //p' progress)"
    exits 0 "${grade[@]}" -o grades --slurm
    reports '0 of 2 submissions'
    has_lines grades/grades.csv student,stage1,total ada,0,0 bob,0,0
}

test_a_cancelled_task_leaves_its_marks_empty() {
    mkdir -p class/{ada,bob}
    "${grade[@]}" -o grades --slurm --sbatch=--hold >/dev/null 2>progress &
    eventually grep -qs 'waiting for Slurm' progress
    local job status=0
    job=$(sed -n 's/^Submitted batch job //p' progress)
    scancel "${job}_0"
    scontrol release "${job}_1"
    wait $! || status=$?
    holds test $status = 3
    has_lines grades/grades.csv student,stage1,total ada,, bob,0,0
    exits 0 "${grade[@]}" -o grades --slurm
    reports '1 of 2 submissions'
}

test_a_job_that_is_refused() {
    mkdir -p class/ada
    exits 3 "${grade[@]}" -o grades --slurm --sbatch=--partition=none
    reports 'invalid partition'
    reports 'sbatch refused the job'
    exits 0 "${grade[@]}" -o grades
}

run_tests
