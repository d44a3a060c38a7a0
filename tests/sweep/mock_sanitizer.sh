#!/usr/bin/env bash
# A stand-in for compute-sanitizer and the suite that it runs. It replays the log that the real tool
# printed for the fault that is planted in the stage, and the verdict that the suite gave then.
set -eu
words=$*
while (($#)); do
    case $1 in
    --tool) tool=$2 ;;
    --out) out=$2 ;;
    --under) name=$2 ;;
    */stage?-gpu) stage=$(basename "$1" -gpu) ;;
    esac
    shift
done
source=$(sed -n 's/^#include "\(.*\)"$/\1/p' "$out/$stage/gpu-0.cu")
fault=$(sed -n 's/.*Fault fault = \(.*\);.*/\1/p' "$source")
log=${0%/*}/logs/$fault.$tool.log
[[ -f $log ]] || log=${0%/*}/logs/NONE.$tool.log
echo "mock on GPU ${CUDA_VISIBLE_DEVICES-}: $words"
cat "$log"

verdict=passed findings=
if grep -q ': error: ' "$log"; then
    verdict=failed
    findings='{"kind": "wrong-result", "severity": "error", "file": "", "line": 0, "source": "",
               "message": "the suite failed", "notes": [], "help": "", "count": 1}'
fi
echo "{\"format\": 1, \"verdict\": \"$verdict\", \"findings\": [$findings]}" >"$out/$stage/$name.json"
grep -Eq '(ERROR|RACECHECK) SUMMARY: 0 ' "$log" || exit 99
[[ $verdict == passed ]]
