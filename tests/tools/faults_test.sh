# Each verb that compiles is interrupted, loses a tool midway, and runs out of disk. It must name
# the cause, blame nobody's code, leave the sources alone, and work the next time.
# shellcheck shell=bash source=tests/tools/harness.sh
source "${BASH_SOURCE%/*}/harness.sh"

export CUDA_VISIBLE_DEVICES=''
verbs=('check 1 --from mine' 'check 1 --from mine -n 9' 'run main.cu' 'doctor'
    'trace 1 --from mine -o page.html' 'trace main.cu -o page.html' 'bench 1 --from mine')

# nvcc and g++ are the real ones. nvcc first runs the script `fault`, if there is one.
set_up() {
    mkdir mine && cp -r "$KIT/reference/1-single-block" mine/
    cp "$KIT/tests/tools/consumer/reverse.cu" main.cu
    sources=$(cat main.cu mine/*/* | cksum)
    mock g++ "exec ${HOST_CXX@Q} \"\$@\""
    mock nvcc "cd_back=\$PWD; cd ${PWD@Q}
        [[ \$1 == --version || ! -e fault ]] || source ./fault
        cd \"\$cd_back\"; exec ${NVCC@Q} \"\$@\""
    cp -r mocks spares
    export CUDACXX=$PWD/mocks/nvcc CUDAHOSTCXX=$PWD/mocks/g++
}

# for_each_verb FAULT: the function FAULT gets a verb's words, on an empty cache.
for_each_verb() {
    local verb words
    set_up
    for verb in "${verbs[@]}"; do
        echo "  $verb"
        read -ra words <<<"$verb"
        rm -rf "$SCANLAB_STATE"
        "$1" "${words[@]}"
        holds test "$(cat main.cu mine/*/* | cksum)" = "$sources"
        rm -f fault && cp spares/* mocks/
        exits 0 scanlab "${words[@]}"
    done
}

says() { cat "$out" "$err" | grep -Eq -- "$1" || fail "it never said: $1"; }

interrupt() {
    echo "flock --shared compiling -c 'touch started; sleep 600'" >fault
    rm -f started
    env --default-signal=INT "$SCANLAB" "$@" >"$out" 2>"$err" &
    eventually test -e started
    kill -INT $!
    wait $!
    holds test $? = 130
    reports interrupted
    holds flock -w 60 compiling true
}

lose_the_host_compiler() {
    echo 'rm -f mocks/g++' >fault
    exits 3 scanlab "$@"
    says 'g\+\+.*\[broken-setup\]'
}

lose_nvcc() {
    echo 'rm -f mocks/nvcc; exit 127' >fault
    exits 3 scanlab "$@"
    says 'nvcc.*\[broken-setup\]'
}

# The disk is a small one of this command's own, and it fills up when the first compile starts.
fill_the_disk() {
    echo "cat /dev/zero >>${SCANLAB_STATE@Q}/filler 2>/dev/null" >fault
    mkdir "$SCANLAB_STATE"
    # shellcheck disable=SC2016
    exits 3 unshare --map-root-user --mount bash -c '
        mount -t tmpfs -o size=32m small "$SCANLAB_STATE" || exit
        "$@"; status=$?
        rm "$SCANLAB_STATE/filler" && cp -r "$SCANLAB_STATE" left && exit $status' - "$SCANLAB" "$@"
    says 'disk is full'
    rmdir "$SCANLAB_STATE" && mv left "$SCANLAB_STATE"
}

test_an_interrupt() { for_each_verb interrupt; }
test_the_host_compiler_goes() { for_each_verb lose_the_host_compiler; }
test_nvcc_goes() { for_each_verb lose_nvcc; }

test_a_full_disk() {
    if ! unshare --map-root-user --mount true; then
        echo "  skipped: this user cannot mount a disk of its own"
        return
    fi
    for_each_verb fill_the_disk
}

# The sandbox of `grade` hides the script `fault`, so its faults come from outside.
test_grade() {
    if ! scanlab --help | grep -q '^  grade ' || ! unshare --map-root-user --mount true; then
        echo "  skipped: it needs the instructors' verbs, and a disk of its own"
        return
    fi
    chmod go+x "$sandbox" # root grades as another user
    mkdir -p class/ada marks && cp -r "$KIT/reference/1-single-block" class/ada/
    local grade=("$SCANLAB" grade class -o marks --stages 1) own_user=()
    ((EUID == 0)) || own_user=(--map-root-user)

    # shellcheck disable=SC2016
    exits 3 unshare "${own_user[@]}" --mount bash -c \
        'mount -t tmpfs -o size=12k small marks && exec "$@"' - "${grade[@]}"
    says 'disk is full'

    : >"$err"
    env --default-signal=INT "${grade[@]}" >"$out" 2>"$err" &
    eventually grep -q 'tests to run' "$err"
    kill -INT $!
    wait $!
    holds test $? = 130
    reports interrupted

    exits 0 "${grade[@]}"
    holds grep -q '^ada,10,10' marks/grades.csv
    holds diff -r {"$KIT/reference",class/ada}/1-single-block
}

run_tests
