#!/usr/bin/env bash
# grade.sh PLATFORM SUBMISSION: grades it in isolation, and prints the result in the platform's form.
# Exits 3 if something could not be judged.
set -u
here=$(cd "$(dirname "$0")" && pwd)

# Not the launcher: it would take the files of a newly unpacked image for changed ones.
programs=$here/kit/.scanlab/build/bin
marks=$(mktemp -d) || exit 3
trap 'rm -rf "$marks"' EXIT

# A container sees all its host's cores, but has the memory and the time of one at most.
export SCANLAB_THREADS=${SCANLAB_THREADS:-1}

status=0
"$programs/scanlab" grade --single "$2" -o "$marks" --stages @STAGES@ --seed "$(<"$here/seed")" \
    >"$marks/log" 2>&1 || status=3
if [[ ! -f $marks/grades.json ]]; then
    cat "$marks/log" >&2
    exit 3
fi
"$programs/platform-report" "$1" "$marks/grades.json" && exit $status
