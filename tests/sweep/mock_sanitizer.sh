#!/usr/bin/env bash
# A stand-in for compute-sanitizer and the suite that it runs. It replays the tool's log for the fault
# that is planted in the stage, or for MOCK_FAULT. If the suite failed in that log, it fails here,
# with a finding of the kind MOCK_KIND.
set -eu
echo "mock on GPU ${CUDA_VISIBLE_DEVICES-}: $*"
declare -A place=([memcheck]=1 [racecheck]=2 [initcheck]=3 [synccheck]=4)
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
fault=${MOCK_FAULT:-$(sed -n 's/.*Fault fault = \(.*\);.*/\1/p' "$source")}
log=$(awk "/COMPUTE-SANITIZER/ { n++ } n == ${place[$tool]}" "${0%/*}/logs/$fault.log")
echo "$log"

verdict=passed findings=
if [[ $log == *'Target application returned an error'* ]]; then
    verdict=failed
    findings='{"kind": "'${MOCK_KIND:-wrong-result}'", "severity": "error", "file": "", "line": 0,
        "source": "", "message": "the suite failed", "notes": [], "help": "", "count": 1}'
fi
echo "{\"format\": 1, \"verdict\": \"$verdict\", \"findings\": [$findings]}" >"$out/$stage/$name.json"
[[ $log =~ (ERROR|RACECHECK)\ SUMMARY:\ 0\  ]] || exit 99
[[ $verdict == passed ]]
