# The launcher, on a kit of one small file, with a PATH that holds mock package managers.
# shellcheck shell=bash source=tests/tools/harness.sh
# shellcheck disable=SC2016  # the mocks' variables are their own
source "${BASH_SOURCE%/*}/harness.sh"

unset CC CXX CUDACXX CUDAHOSTCXX CMAKE_GENERATOR MAMBA_EXE CONDA_EXE

make_kit() {
    mkdir -p kit/tools kit/cmake mocks
    cp "$KIT/scanlab" kit/
    cp -r "$KIT/tools/setup" kit/tools/
    touch kit/stages.json kit/CMakeLists.txt kit/tools/CMakeLists.txt
    echo 'echo "first $*"' >kit/tools/main.sh
    local name
    for name in bash cat chmod cp env find flock grep head ln mkdir mv nproc rm sed sleep sort tail touch; do
        ln -s "$(command -v "$name")" mocks/
    done
    export LOG=$PWD/log MOCKS=$PWD/mocks
    for name in cc g++ addr2line make; do mock "$name" :; done
    mock nvcc 'echo release 13.0'
    mock id 'echo "${USER_ID-1000}"'
    mock sudo 'echo sudo >>"$LOG"'
    mock apt-cache 'echo "  Candidate: ${CANDIDATE-3.25.1-1}"'
    mock apt-get 'echo "apt-get $*" >>"$LOG"; [[ $1 == update ]] || cp "$MOCKS/new-cmake" "$MOCKS/cmake"'
    mock new-cmake 'case $1 in
    --version) echo cmake version 3.25.1 ;;
    -S) echo configure >>"$LOG"; mkdir -p "$4/bin"; echo "$MOCKS/nvcc" >"$4/needs.txt" ;;
    --build) echo build >>"$LOG"; sleep "${BUILD_SECONDS-0}"; [[ -z ${BUILD_ERROR-} ]] || { echo "$BUILD_ERROR"; exit 1; }
        cp "$2/../../tools/main.sh" "$2/bin/scanlab"; chmod +x "$2/bin/scanlab" ;;
    esac'
    mock cmake 'echo cmake version 3.16.3'
}

with_cmake() { cp mocks/new-cmake mocks/cmake; }
launch() { PATH=$MOCKS kit/scanlab "$@"; }
logged() { holds test "$(paste -sd, log)" = "$1"; }

test_it_builds_only_after_a_change() {
    make_kit && with_cmake
    exits 0 launch 'two words'
    prints '^first two words$'
    exits 0 launch
    holds test ! -s "$err"
    logged configure,build
    echo 'echo second' >kit/tools/main.sh
    exits 0 launch
    prints '^second$'
    logged configure,build,build
}

test_it_starts_afresh_when_the_build_tool_would_not_notice() {
    make_kit && with_cmake
    exits 0 launch
    touch -d 2001-01-01 kit/tools/main.sh
    exits 0 launch
    logged configure,build,configure,build
    mock nvcc 'echo release 12.4'
    exits 0 launch
    logged configure,build,configure,build,configure,build
}

test_as_root_it_takes_from_apt() {
    make_kit
    USER_ID=0 exits 0 launch
    reports 'installing with apt: cmake$'
}

test_what_apt_has_too_old_comes_from_conda() {
    make_kit
    mock micromamba '[[ $1 == --version ]] && exit; echo "$1 ${!#}" >>"$LOG"
        mkdir -p "$5/bin"; cp "$MOCKS/new-cmake" "$5/bin/cmake"'
    USER_ID=0 CANDIDATE=3.22.1-1 exits 0 launch
    logged 'apt-get update,create cmake>=3.25,configure,build'
    holds test -x kit/.scanlab/conda/bin/cmake
}

test_when_conda_fails_it_takes_a_wheel() {
    make_kit
    mock conda '[[ $1 == --version ]]'
    mock pip '[[ $1 == --version ]] && exit
        mkdir -p "$7/cmake/data/bin"; cp "$MOCKS/new-cmake" "$7/cmake/data/bin/cmake"'
    exits 0 launch
    reports 'installing from PyPI into .*/.scanlab/wheels: cmake'
    logged configure,build
}

test_without_root_it_unpacks_libcsv_where_any_compiler_looks() {
    make_kit && with_cmake && mkdir kit/tools/course
    mock bwrap :
    mock cc '[[ $* != *csv.h* ]]'
    mock apt-get 'touch "$2.deb"'
    mock dpkg-deb 'mkdir -p "$3"/usr/{include,lib/x86_64-linux-gnu}
        touch "$3"/usr/{include/csv.h,lib/x86_64-linux-gnu/libcsv.so}'
    exits 0 launch grade
    holds test -f kit/.scanlab/debs/usr/lib/libcsv.so
}

test_otherwise_it_gives_one_command() {
    make_kit
    rm mocks/addr2line
    exits 3 launch check
    reports 'help: run: sudo apt-get install binutils cmake$'
    CANDIDATE=3.22.1-1 exits 3 launch check
    reports 'help: run: sudo apt-get install binutils python3-pip$'
    rm mocks/apt-get
    exits 3 launch check
    reports "help: .*conda create -y -p '.*/.scanlab/conda' -c conda-forge 'binutils' 'cmake>=3.25'$"
    holds test ! -e log
}

test_twice_at_once_builds_once() {
    make_kit && with_cmake
    BUILD_SECONDS=1 launch check >first &
    BUILD_SECONDS=1 exits 0 launch
    holds wait $!
    logged configure,build
}

test_a_failed_build_is_tried_again() {
    make_kit && with_cmake
    exits 0 launch
    echo 'echo second' >kit/tools/main.sh
    BUILD_ERROR='as: No space left on device' exits 3 launch
    reports 'the disk is full'
    exits 0 launch
    prints '^second$'
}

run_tests
