#!/usr/bin/env bash
# Holds the simulator to the label on one program.
#
#     verdict.sh SOURCE PROGRAM [TWIN]
#
# SOURCE opens with `// expect: KIND` or `// expect: clean`. A faulty program's first finding must
# be of that kind, on a line marked `// FAULT`. A clean program, or a twin, must have no finding.
set -euo pipefail
source=$1
expected=$(sed -n '1s|^// expect: ||p' "$source")

fail() {
    echo "$program: $1"
    cat "$program.1.out" "$program.1.err"
    exit 1
}

# Runs $program on one thread and on four, which must not change its report. Sets `status`, and
# `finding` to the first line of its first finding.
run() {
    local threads
    for threads in 1 4; do
        status=0
        SCANLAB_THREADS=$threads "./$program" >"$program.$threads.out" 2>"$program.$threads.err" ||
            status=$?
        echo "exit status $status" >>"$program.$threads.err"
    done
    diff "$program.1.err" "$program.4.err" || fail "the report depends on the number of threads"
    # Bank conflicts cost only time, so they count only where they are the lesson.
    local ignored='\[bank-conflict\]$'
    [[ $expected != bank-conflict ]] || ignored='^$'
    finding=$(grep -v "$ignored" "$program.1.err" | grep -m1 -E '^[^ ].*: .* \[[a-z-]+\]$' || true)
}

expect_clean() {
    run
    [[ -z $finding ]] || fail "a false alarm"
    ((status == 0)) || fail "should exit 0"
    grep -qx 'result: ok' "$program.1.out" || fail "a wrong result"
    diff "$program.1.out" "$program.4.out" || fail "the output depends on the number of threads"
}

expect_fault() {
    run
    [[ $finding == *"[$expected]" ]] || fail "should first report [$expected]"
    [[ $finding =~ "${source##*/}":([0-9]+): ]] || fail "the finding names no line of $source"
    [[ $(sed -n "${BASH_REMATCH[1]}p" "$source") == *'// FAULT' ]] || fail "the wrong line"
    local wanted=1
    case $expected in
    leak | bank-conflict | out-of-memory | missing-wait) wanted=0 ;;
    not-simulated | too-large | broken-setup) wanted=3 ;;
    esac
    ((status == wanted)) || fail "should exit $wanted"
}

program=$2
if [[ $expected == clean ]]; then
    expect_clean
else
    expect_fault
    program=$3
    expect_clean
fi
