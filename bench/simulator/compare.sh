#!/usr/bin/env bash
# Times `scanlab run` with every check on and, where there is a GPU, compute-sanitizer's four tools
# on the same program. Each figure is the median of three whole processes, in seconds, with compiling
# aside. All run on the two cores named by CORES, by default 0,1.
#
#   bench/simulator/compare.sh                   the programs in workloads.cu
#   bench/simulator/compare.sh FILE.cu [ARG...]  one of your own
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tools=()
if nvidia-smi -L >/dev/null 2>&1; then tools=(memcheck racecheck initcheck synccheck); fi

seconds() {
    local TIMEFORMAT=%R
    for _ in 1 2 3; do
        { time taskset -c "${CORES:-0,1}" "$@" >"$scratch/log" 2>&1; } 2>&1 || {
            cat "$scratch/log" >&2
            return 1
        }
    done | sort -n | sed -n 2p
}

compare() {
    local file=$1 own times=() program
    shift
    "$here/../../scanlab" run "$file" -- "$@" >/dev/null
    own=$(seconds "$here/../../scanlab" run "$file" -- "$@")
    program=$scratch/$(basename "$file" .cu)
    for tool in "${tools[@]}"; do
        [[ -e $program ]] || nvcc -arch=native -lineinfo "$file" -o "$program"
        times+=("$(seconds compute-sanitizer --tool "$tool" --error-exitcode 1 "$program" "$@")")
    done
    echo "$own ${times[*]}" | awk -v name="${*:-$(basename "$file")}" '{
        printf "%-20s", name
        for (i = 1; i <= NF; i++) { printf " %9.2f", $i; if (i > 1) all += $i }
        if (NF > 1) printf " %9.2f %8.1fx", all, all / $1
        print ""
    }'
}

printf '%-20s' program
printf ' %9s' scanlab "${tools[@]}" ${tools[0]:+"all four" faster}
echo
if (($#)); then
    compare "$@"
else
    for work in scan:4194304 sum:4194304 histogram:4194304 product:65536 waves:4194304; do
        compare "$here/workloads.cu" "${work%:*}" "${work#*:}"
    done
fi
