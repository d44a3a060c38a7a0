#!/usr/bin/env bash
# Fuzzes the PTX reader with libFuzzer, under ASan and UBSan. Needs clang and its runtime libraries.
#
#     fuzz.sh FOLDER [LIBFUZZER_OPTION...]
#
# The corpus grows in FOLDER/corpus, and an input that fails is left in FOLDER.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
sim=$here/../../sim
mkdir -p "$1/corpus"
cd "$1"
shift

nvcc -arch=compute_90 -ptx -lineinfo "$here/seed.cu" -o corpus/optimised.ptx
nvcc -arch=compute_90 -ptx -G "$here/seed.cu" -o - | sed '/\.section/,$d' >corpus/debug.ptx
cp "$here/small.ptx" corpus/

# The reader's own strings are its vocabulary.
{
    grep -ho '"[%.a-zA-Z_][.:a-zA-Z0-9_]*"' "$sim"/ptx/*.[ch]
    sed -n 's/^MODIFIER(\(.*\))$/".\1"/p; s/^ARITHMETIC(\([a-z0-9]*\),.*/"\1"/p' "$sim"/ptx/*.def
} | sort -u >words.txt

clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
    -I"$sim" -I"$sim/../finding" "$sim"/ptx/*.c "$sim"/base/{alloc,source,table}.c \
    "$sim/../finding/finding.c" "$here"/{libfuzzer,mutate,ptx_reader}.c -o fuzzer
exec ./fuzzer corpus -dict=words.txt -max_len=32768 -timeout=10 -max_total_time=300 "$@"
