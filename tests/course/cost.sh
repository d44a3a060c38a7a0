#!/usr/bin/env bash
# cost.sh [ROUNDS]: CPU seconds of `grade` and of `check` on the same ten submissions, in turns.
# The kit is built, and neither has seen the submissions before.
set -euo pipefail
kit=$(cd "${BASH_SOURCE%/*}/../.." && pwd)
scanlab=${SCANLAB:-$kit/scanlab}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

bash "$kit/tests/course/make_class.sh" class 10 >expected.csv
find class -name '*.tar.gz' -exec tar -C class -xf {} ';' -delete
"$scanlab" grade --help >/dev/null
export SCANLAB_STATE=$work/state SCANLAB_THREADS=1 CUDA_VISIBLE_DEVICES=''

check_each() {
    for student in class/*; do
        "$scanlab" check 1 --from "$student" || true
    done
}

for ((round = 0; round < ${1:-1}; round++)); do
    rm -rf state grades
    TIMEFORMAT='check: %R s, %U + %S CPU-seconds'
    time check_each >/dev/null 2>&1
    TIMEFORMAT='grade: %R s, %U + %S CPU-seconds'
    time "$scanlab" grade class -o grades --stages 1 >/dev/null 2>&1
    diff expected.csv grades/grades.csv
done
