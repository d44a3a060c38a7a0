# What the tests of `scanlab grade` share.
# shellcheck shell=bash source=tests/tools/harness.sh
source "$KIT/tests/tools/harness.sh"

# shellcheck disable=SC2034  # the tests use it
right=$KIT/reference/1-single-block/scan.cu

# put PATH [TEXT]: writes the text, or else standard input, and makes the folders above it.
put() {
    mkdir -p "$(dirname -- "$1")"
    if (($# > 1)); then printf '%s\n' "$2"; else cat; fi >"$1"
}

# has_lines FILE LINE...: it has these lines and no others.
has_lines() { holds diff "$1" <(printf '%s\n' "${@:2}"); }

# zip_up ARCHIVE PATH...: moves them into it.
zip_up() {
    "$CMAKE" -E tar cf "$1" --format=zip -- "${@:2}" && rm -r -- "${@:2}"
}
