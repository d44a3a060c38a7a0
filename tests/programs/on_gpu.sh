#!/usr/bin/env bash
# Tries labelled programs on a GPU: plainly, and under compute-sanitizer's four tools.
#
#     on_gpu.sh FOLDER SOURCE...
#
# Prints a row for each: its label, what it printed, what its twin printed, and the tools that
# objected to it. Programs and logs go to FOLDER. Fails if a clean program or a twin is not right.
set -euo pipefail
folder=$1
shift

# Builds $source as the program $1, with the flags that follow, and prints the result that it states.
outcome() {
    local program=$1 status=0
    shift
    nvcc -std=c++17 -arch=native -lineinfo "$@" "$source" -o "$program" >"$program.log" 2>&1 &&
        timeout 20 "$program" >>"$program.log" 2>&1 || status=$?
    ((status == 0)) && sed -n 's/^result: //p' "$program.log" | grep . || echo "exit $status"
}

objections() {
    local program=$1 tool options status
    for tool in memcheck racecheck initcheck synccheck; do
        options=(--tool "$tool" --error-exitcode 99)
        [[ $tool != memcheck ]] || options+=(--leak-check full --track-stream-ordered-races all)
        status=0
        timeout 20 compute-sanitizer "${options[@]}" "$program" >"$program.$tool.log" 2>&1 || status=$?
        if ! grep -q 'SUMMARY' "$program.$tool.log" || grep -q 'not supported' "$program.$tool.log"; then
            printf '(%s did not finish) ' "$tool"
        elif ((status != 0)) || ! grep -q 'SUMMARY: 0 ' "$program.$tool.log"; then
            printf '%s ' "$tool"
        fi
    done
}

try() {
    local source=$1 name label result twin=- tools=-
    name=$(basename "$source" .cu)
    label=$(sed -n '1s|^// expect: ||p' "$source")
    case $label in
    clean) result=$(outcome "$folder/$name") ;;
    # These would hold the GPU for ever, or are no fault on one.
    deadlock | timeout | too-large | not-simulated | broken-setup) result='not run' ;;
    *) result=$(outcome "$folder/$name") tools=$(objections "$folder/$name") ;;
    esac
    [[ $label == clean ]] || twin=$(outcome "$folder/$name-fixed" -DFIXED)
    printf '%s\t%s\t%s\t%s\t%s\n' "$name" "$label" "$result" "$twin" "${tools:-none}"
    [[ $twin == ok || ($label == clean && $result == ok) ]]
}

mkdir -p "$folder"
export folder
export -f outcome objections try
printf 'program\tlabel\tresult\ttwin\tobjections\n'
# shellcheck disable=SC2016
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" bash -c 'try "$1"' try
