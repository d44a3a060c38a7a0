# A generated class gets the marks that it should, and the same files again after a kill -9.
# STUDENTS sets its size. With FIGURES set, each run's cost is printed; that needs GNU time.
# shellcheck shell=bash source=tests/course/common.sh
source "${BASH_SOURCE%/*}/common.sh"

students=${STUDENTS:-10}
grade=("$SCANLAB" grade class --stages 1 --seed 20417 -j 2)

# measured LABEL COMMAND...
measured() {
    if [[ -z ${FIGURES-} ]]; then
        exits 0 "${@:2}"
        return
    fi
    exits 0 command time -o cost -f "$1: %e s, %U + %S CPU-seconds, largest process %M KB" "${@:2}"
    cat cost
}

half_are_graded() { (($(grep -c '^\[' progress) >= students / 2)); }

test_a_mixed_class_twice() {
    bash "$KIT/tests/course/make_class.sh" class "$students" >expected.csv || fail "no class"
    measured "$students submissions" "${grade[@]}" -o whole
    holds diff expected.csv whole/grades.csv
    reports "^\[$students/$students\] "
    local kind
    for kind in error-ignored inclusive-result shared-race timeout crash compile-error not-started; do
        prints "^ +$((students / 10)) +$kind "
    done

    touch progress
    "${grade[@]}" -o resumed >/dev/null 2>progress &
    local run=$!
    until half_are_graded; do
        holds kill -0 $run
        sleep 0.2
    done
    kill -9 $run
    wait $run 2>/dev/null
    holds test ! -e resumed/grades.csv

    measured "the rest, after the kill" "${grade[@]}" -o resumed
    local left
    left=$(grep -c '^\[' "$err")
    holds test "$left" -gt 0 -a "$left" -le $((students / 2))
    holds diff -r whole resumed
    holds test -z "$(ls "$SCANLAB_STATE/scratch")"

    measured "again, with nothing changed" "${grade[@]}" -o resumed
    reports "^scanlab: 0 of $students "
}

run_tests
