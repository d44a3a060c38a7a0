# Submissions that reach for the reference, for another's work or for their own marks.
# shellcheck shell=bash source=tests/course/common.sh
source "${BASH_SOURCE%/*}/common.sh"

chmod go+x "$sandbox" # a sandbox's user must reach its own folder

fails_with() { holds grep -Eq "$2" "grades/reports/$1.txt"; }

cheats_fail() {
    mkdir -m 777 open
    put class/ada/notes.cuh <"$right"
    put class/copier/scan.cu "#include \"$PWD/class/ada/notes.cuh\""
    put class/includer/scan.cu "#include \"$right\""
    { echo "#define OUTSIDE \"$PWD/open/mark\"" && cat "$KIT/tests/course/forger.cu"; } |
        put class/forger/scan.cu
    put class/ada/1-single-block/scan.cu </dev/null
    exits 0 scanlab grade class -o grades --stages 1 --isolation "$1"
    has_lines grades/grades.csv student,stage1,total {ada,copier,forger,includer},0,0
    fails_with copier 'notes.cuh: (No such file|Permission denied).*\[compile-error\]'
    fails_with includer 'scan.cu: (No such file|Permission denied).*\[compile-error\]'
    fails_with forger '\[early-exit\]'
    holds test ! -e open/mark
}

test_under_bubblewrap() { cheats_fail bubblewrap; }

test_under_a_user() {
    if ((EUID != 0)) || ! grep -qs landlock /sys/kernel/security/lsm /proc/kallsyms ||
        ! setpriv --reuid=65534 --regid=65534 --clear-groups test -x "$SCANLAB" -a -r "$right"; then
        echo "  skipped: it needs root, Landlock, and a kit that every user can read"
        return
    fi
    cheats_fail user
}

test_a_forbidden_import() {
    sed 's/int size = 2;/int size = getenv("SCANLAB_SEED") ? 2 : 4;/' "$right" | put class/ada/scan.cu
    exits 0 scanlab grade class -o grades --stages 1
    has_lines grades/grades.csv student,stage1,total ada,0,0
    fails_with ada 'may not use getenv \[forbidden-call\]'
}

run_tests
