# What the tests of the command share. A test file defines functions named test_*, then calls
# run_tests. Each runs in a new folder, whose path has a space in it.
# shellcheck shell=bash
set -u
: "${SCANLAB:?the command under test}" "${KIT:?its source folder}"

sandbox=$(mktemp -d "${TMPDIR:-/tmp}/scanlab test.XXXXXX")
trap 'rm -rf "$sandbox"' EXIT
export SCANLAB_STATE=$sandbox/state
out=$sandbox/out err=$sandbox/err

scanlab() { "$SCANLAB" "$@"; }

fail() {
    printf 'FAILED: %s\n--- output\n%s\n--- errors\n%s\n' "$1" "$(head -c 9999 "$out")" "$(cat "$err")"
    exit 1
}

# exits STATUS COMMAND...: runs it, and keeps what it printed for the assertions below.
exits() {
    local status=0
    "${@:2}" >"$out" 2>"$err" <<<"${INPUT-}" || status=$?
    ((status == $1)) || fail "exit status $status, not $1: ${*:2}"
}

# Each takes an extended regular expression.
prints() { grep -Eq -- "$1" "$out" || fail "standard output lacks: $1"; }
reports() { grep -Eq -- "$1" "$err" || fail "standard error lacks: $1"; }
never_says() { ! grep -Eq -- "$1" "$out" "$err" || fail "it said: $1"; }

holds() { "$@" || fail "not true: $*"; }

# json_is FILE VALUE KEY...
json_is() {
    local actual
    cat >"$sandbox/get.cmake" <<CMAKE
file(READ [[$1]] json)
string(JSON value GET "\${json}" ${*:3})
message("\${value}")
CMAKE
    actual=$("$CMAKE" -P "$sandbox/get.cmake" 2>&1)
    [[ $actual == "$2" ]] || fail "$1 has '$actual' at ${*:3}, not '$2'"
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" && return
        sleep 0.1
    done
    fail "never became true: $*"
}

# mock NAME SCRIPT: writes the program mocks/NAME.
mock() {
    mkdir -p mocks
    printf '#!%s\n%s\n' "$BASH" "$2" >"mocks/$1"
    chmod +x "mocks/$1"
}

run_tests() {
    local name failed=0
    for name in ${ONLY:-$(compgen -A function test_)}; do
        echo "$name"
        mkdir "$sandbox/$name"
        (cd "$sandbox/$name" && "$name") || failed=1
    done
    return $failed
}
