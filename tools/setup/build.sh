# The launcher's slow path: brings .scanlab/build up to date, one process at a time.
# shellcheck shell=bash disable=SC2154  # root, state, build, stamp and settings are the launcher's

say() { printf 'scanlab: %s\n' "$*"; }

# A broken set-up is never the student's failure: exit 3.
give_up() {
    say "could not judge: $1 [broken-setup]"
    [[ -z ${2-} ]] || printf '  help: %s\n' "$2"
    exit 3
}

# Runs a step quietly. Its output is held in memory, so that it survives a full disk.
step_output=
quietly() { step_output=$("$@" 2>&1 9>&-); }

require_room() {
    if [[ $step_output == *'No space left'* || $step_output == *'quota exceeded'* ]]; then
        give_up "$1: the disk is full" "free some space for $state, and run the command again"
    fi
}

step_failed() {
    require_room "$1"
    grep -v '^\[[ 0-9]' <<<"$step_output" | tail -n 40
    give_up "$1" "${2-}"
}

# shellcheck source=tools/setup/find.sh
source "$root/tools/setup/find.sh"
# shellcheck source=tools/setup/install.sh
source "$root/tools/setup/install.sh"

configure() {
    local generator=${CMAKE_GENERATOR:-Unix Makefiles} builder=make
    if [[ -z ${CMAKE_GENERATOR-} ]] && command -v ninja >/dev/null; then generator=Ninja; fi
    [[ $generator == Ninja ]] && builder=ninja
    quietly "$(found cmake)" -S "$root" -B "$build" -G "$generator" \
        -DCMAKE_MAKE_PROGRAM="$(command -v $builder)" -DCMAKE_C_COMPILER="$(found cc)" \
        -DSCANLAB_HOST_CXX="$(found cxx)" -DCUDAToolkit_NVCC_EXECUTABLE="$(found nvcc)" ||
        step_failed "CMake could not configure the kit"
}

set_up_and_build() {
    local problem
    problem=$(mkdir -p "$state" 2>&1 && touch "$state/build.lock" 2>&1) ||
        give_up "cannot write to $state: ${problem##*: }" \
            "work in a copy of the kit that you own, on a disk with room"
    trap 'say "interrupted; the next run picks up from here"; exit 130' INT TERM HUP
    exec 9>>"$state/build.lock"
    if ! flock -n 9; then
        say "waiting for another scanlab to finish building"
        flock 9 || give_up "cannot lock $state/build.lock" "install flock, from util-linux"
    fi
    PATH=$state/conda/bin:$state/wheels/cmake/data/bin:$state/wheels/bin:$PATH

    # Make and Ninja would not notice a file that was replaced by an older one.
    if ! toolchain_unchanged ||
        [[ -e $state/installing || -n $(changed_source -type f ! -newer "$stamp") ]]; then
        rm -rf "$stamp" "$build" "$state/cache" "$state/course-ready"
        install_missing "${student_needs[@]}" || explain_missing "${student_needs[@]}"
        say "building the kit, once"
    fi
    # Without these packages the other verbs still work, and so do their tests.
    if wants_course_packages "$1"; then
        if install_missing "${course_needs[@]}"; then
            touch "$state/course-ready"
        elif [[ $1 == test ]]; then
            say "the instructors' verbs go untested without: $(missing "${course_needs[@]}")"
        else
            explain_missing "${course_needs[@]}"
        fi
        rm -f "$build/needs.txt"
    elif [[ -f $stamp ]] && sources_unchanged; then
        return 0 # the process that we waited for did the work
    fi

    # The stamp gets the time at which the build began, so that an edit made during it is seen.
    touch "$state/building"
    [[ -f $build/needs.txt ]] || configure
    { printf '%s\n' "$settings" && cat "$build/needs.txt"; } >"$stamp" ||
        give_up "cannot write $stamp" "free some space on its disk"
    quietly "$(found cmake)" --build "$build" --target scanlab --parallel "$(nproc)" ||
        step_failed "the kit's own code did not build" \
            "undo any edit outside stages/, or delete $state to start afresh"
    rm "$state/building"
}
