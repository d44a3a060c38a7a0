#!/usr/bin/env bash
# Compares a conformance program's output with its fixture.
#
#     compare.sh NAME-sim|NAME-gpu FIXTURE CUDA_MAJOR_VERSION
#
# With SCANLAB_RECORD=1, a run on a GPU rewrites the fixture instead.
set -euo pipefail
program=$1 fixture=$2 cuda=$3

if [[ $program == *-gpu ]]; then
    capability=$(nvidia-smi -i 0 --query-gpu=compute_cap --format=csv,noheader 2>/dev/null || true)
    if [[ ! $capability =~ ^([0-9]+)\. ]] || ((BASH_REMATCH[1] < 9 || cuda < 13)); then
        echo "skipped: needs CUDA 13 and a GPU of compute capability 9.0 or later"
        exit 77
    fi
    if [[ ${SCANLAB_RECORD-} == 1 ]]; then
        "./$program" >"$program.out"
        mkdir -p "${fixture%/*}"
        cp "$program.out" "$fixture"
        exit
    fi
fi

# These four misuse the runtime on purpose, which the simulator reports. The others have no fault.
status=0
"./$program" >"$program.out" 2>"$program.err" || status=$?
[[ $program =~ ^(allocations|launches|sticky|stops)-sim$ && $status == 1 ]] && status=0
if ((status == 0)) && [[ ! -e $fixture ]]; then
    echo "skipped: $program ran, but no GPU has recorded ${fixture##*/} to compare it with"
    exit 77
fi
if ! diff "$fixture" "$program.out" || ((status != 0)); then
    head -n 40 "$program.err"
    echo "$program: exit status $status; lines marked < are the GPU's, lines marked > this run's"
    exit 1
fi
