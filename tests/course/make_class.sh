#!/usr/bin/env bash
# make_class.sh DIR COUNT: makes a class that hands in stage 1, and prints the grades.csv that it
# should get. Every ten students are the same mix, and no two files are equal.
set -euo pipefail
kit=$(cd "${BASH_SOURCE%/*}/../.." && pwd)
reference=$kit/reference/1-single-block/scan.cu

# edited SCRIPT: the reference after a sed script, which must change it.
edited() {
    sed -E "$1" "$reference"
    ! sed -E "$1" "$reference" | cmp -s - "$reference"
}

right() { cat "$reference"; }
doubling() { sed 's/$/\r/' "$kit/tests/honest/doubling_block.cu"; }
one_warp() { cat "$kit/tests/honest/one_warp.cu"; }
careless() { edited 's/return cudaGetLastError\(\)/return cudaSuccess/'; }
inclusive() { edited 's/out\[(first|second)\] = tile\[[a-z]+\]/& + in[\1]/'; }
racing() { edited '/__syncthreads/d'; }
endless() { edited 's/stride \*= 2/stride *= 1/'; }
crashing() { edited 's/int size = 2;/int size = *(volatile int *)0;/'; }
uncompiled() { edited 's/int size = 2;/int size = 2/'; }

kinds=(right doubling one_warp careless inclusive racing endless crashing uncompiled missing)
points=(10 10 10 9 0 0 0 0 0 0)

echo student,stage1,total
for ((i = 0; i < $2; i++)); do
    kind=${kinds[i % 10]}
    printf -v student '%04d-%s' "$i" "$kind"
    echo "$student,${points[i % 10]},${points[i % 10]}"
    mkdir -p "$1/$student"
    [[ $kind != missing ]] || continue
    mkdir "$1/$student/1-single-block"
    { "$kind" && echo "// $student"; } >"$1/$student/1-single-block/scan.cu" || exit 1
    if ((i % 3 == 1)); then
        tar -C "$1" --remove-files -czf "$1/$student.tar.gz" "$student"
    fi
done
