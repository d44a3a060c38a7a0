# Finds what the kit needs. `found NEED` prints where a usable one is, or fails.
# shellcheck shell=bash disable=SC2034,SC2154  # it shares variables with the launcher

student_needs=(cc cxx addr2line builder cmake nvcc jansson check)
course_needs=(libarchive libcsv bubblewrap)

at_least() { [[ -n $2 && $(printf '%s\n' "$1" "$2" | sort -V | head -n 1) == "$1" ]]; }

# Prints the first of some programs that exists and passes a test.
first_program() {
    local test=$1 name path
    shift
    for name; do
        path=$(command -v -- "$name") && "$test" "$path" &>/dev/null && echo "$path" && return
    done
    return 1
}

runs() { "$1" --version; }
cmake_is_new() { at_least 3.25 "$("$1" --version | sed -n 's/^cmake version //p')"; }
nvcc_is_new() { at_least 12.0 "$("$1" --version | sed -n 's/.*release \([0-9.]*\).*/\1/p')"; }

# A library counts once its header is there, where CMake will look for it too.
has_header() {
    local cc prefix prefixes flags=()
    IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH-}"
    for prefix in "$state/conda" "$state/debs/usr" "${prefixes[@]}"; do
        [[ -f $prefix/include/$1 ]] && echo "$prefix" && return
    done
    read -ra flags <<<"${CFLAGS-}"
    cc=$(found cc) && "$cc" "${flags[@]}" -E -include "$1" -x c /dev/null &>/dev/null && echo "$1"
}

found() {
    case $1 in
    cc) first_program runs "${CC-}" cc gcc clang ;;
    cxx) first_program runs "${CUDAHOSTCXX-}" "${CXX-}" g++ c++ clang++ ;;
    addr2line) first_program runs addr2line ;;
    builder) first_program runs ninja make ;;
    cmake) first_program cmake_is_new cmake ;;
    nvcc)
        first_program nvcc_is_new "${CUDACXX-}" nvcc "${CUDA_HOME-}/bin/nvcc" \
            "${CUDA_PATH-}/bin/nvcc" "$state/wheels/nvidia/cu13/bin/nvcc" \
            /usr/local/cuda/bin/nvcc /opt/cuda/bin/nvcc
        ;;
    jansson) has_header jansson.h ;;
    check) has_header check.h ;;
    libarchive) has_header archive.h ;;
    libcsv) has_header csv.h ;;
    bubblewrap) first_program runs bwrap ;;
    esac
}

# Prints those of the needs that are not met, on one line.
missing() {
    local need absent=()
    hash -r
    for need; do found "$need" >/dev/null || absent+=("$need"); done
    echo "${absent[*]}"
}
