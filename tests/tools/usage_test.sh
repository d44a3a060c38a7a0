# Help, version and wrong usage, for every verb.
# shellcheck shell=bash source=tests/tools/harness.sh
source "${BASH_SOURCE%/*}/harness.sh"

verbs() { scanlab --help | sed -n '/^Verbs:/,/^$/s/^  \([a-z]*\) .*/\1/p'; }

test_every_verb_has_help_and_examples() {
    local verb
    holds test "$(verbs | wc -l)" -ge 4
    for verb in $(verbs); do
        exits 0 scanlab "$verb" --help
        prints "^Usage: scanlab $verb"
        prints "^  scanlab $verb"
        exits 2 scanlab "$verb" --no-such-option
        reports "does not take --no-such-option"
    done
}

test_version() {
    exits 0 scanlab --version
    prints '^scanlab [0-9]+\.[0-9]+\.[0-9]+$'
    holds grep -q "^## $(cut -d' ' -f2 "$out")" "$KIT/CHANGELOG.md"
}

test_no_library_is_loaded_from_the_current_folder() {
    echo 'not a library' | tee libjansson.so.4 >libm.so.6
    exits 0 scanlab --version

    # Each entry of each search path is absolute, or starts at the file's own folder.
    readelf -d "$BUILD"/{bin/*,lib/*.so,tests/bin/*} | sed -n 's/.*PATH).*\[\(.*\)\]/\1/p' |
        tr : '\n' >entries
    holds grep -q '^.ORIGIN' entries
    exits 1 grep -Ev '^(/|.ORIGIN)' entries
}

test_no_such_verb() {
    exits 2 scanlab
    exits 2 scanlab chekc
    reports "not a verb.*check"
}

test_output_that_cannot_be_written() {
    out=/dev/full exits 3 scanlab --help
    reports 'disk is full'
}

test_run_usage() {
    echo 'int main() {}' >a.cu
    exits 2 scanlab run
    exits 2 scanlab run missing.cu
    reports 'missing.cu: No such file'
    exits 2 scanlab run a.cu 100
    reports 'go after --'
    exits 2 scanlab run a.cu --json no/such/folder.json
    printf '\xff\xfei\0n\0t\0' >wide.cu
    exits 2 scanlab run wide.cu
    reports UTF-16
}

test_a_report_never_replaces_source_code() {
    echo 'int main() {}' >a.cu
    exits 2 scanlab run --json a.cu a.cu
    exits 2 scanlab check 1 --json a.cu
    holds grep -q main a.cu
}

test_check_usage() {
    local wrong
    touch scan.cu
    for wrong in 0 10 3-1 x 1.5 scan.cu '--from scan.cu' '1 --from missing' '1 --from .' \
        '1 --reference --from scan.cu' '-n 3' '1 2 -n 3' '1 -n -1' '1 -n 3x' '1 -n 3 --input 1' \
        '1 --pattern ones'; do
        read -ra words <<<"$wrong"
        exits 2 scanlab check "${words[@]}"
    done
}

run_tests
