# Installs what is missing: from apt as root, and otherwise into .scanlab/. Never runs sudo.
# shellcheck shell=bash disable=SC2034,SC2154  # it shares variables with the launcher

# Each source's packages for each need. A need that a source lacks is left to the next one.
declare -A apt_packages=(
    [cc]='gcc libc6-dev' [cxx]=g++ [addr2line]=binutils [builder]=ninja-build [cmake]=cmake
    [nvcc]=nvidia-cuda-toolkit [jansson]=libjansson-dev [check]=check
    [libarchive]=libarchive-dev [libcsv]=libcsv-dev [bubblewrap]=bubblewrap
)
declare -A apt_least_version=([cmake]=3.25 [nvcc]=12.0)
declare -A conda_packages=(
    [cc]='gcc=13' [cxx]='gxx=13' [addr2line]=binutils [builder]=ninja [cmake]='cmake>=3.25'
    [nvcc]='cuda-nvcc-impl cuda-cudart-dev cuda-version=13.0' [jansson]=jansson [check]=check
    [libarchive]=libarchive [bubblewrap]=bubblewrap
)
declare -A wheel_packages=(
    [builder]=ninja [cmake]='cmake>=3.25' [nvcc]='cuda-toolkit[nvcc,crt,nvvm,cudart,cccl]==13.0.*'
)
# conda-forge has no libcsv, but anyone may unpack Debian's.
declare -A unpacked_packages=([libcsv]='libcsv-dev libcsv3')

# Sets `packages` to what a source's table holds for some needs. Fails if that is nothing.
choose_packages() {
    local -n table=$1
    local need words
    packages=()
    for need in "${@:2}"; do
        read -ra words <<<"${table[$need]-}"
        packages+=("${words[@]}")
    done
    ((${#packages[@]}))
}

# Prints the needs that apt has in a new enough version.
apt_can_meet() {
    local need candidate
    for need; do
        candidate=$(LC_ALL=C apt-cache policy "${apt_packages[$need]%% *}" 2>/dev/null |
            sed -n 's/^ *Candidate: \([0-9]*:\)\?\([0-9].*\)/\2/p')
        at_least "${apt_least_version[$need]-0}" "$candidate" && echo "$need"
    done
}

install_with_apt() {
    local needs
    [[ $(id -u) == 0 ]] && command -v apt-get >/dev/null || return 0
    quietly apt-get update
    mapfile -t needs < <(apt_can_meet "$@")
    choose_packages apt_packages "${needs[@]}" || return 0
    say "installing with apt: ${packages[*]}"
    DEBIAN_FRONTEND=noninteractive quietly apt-get install -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${packages[@]}"
}

install_with_conda() {
    local client specs rules action=create
    client=$(first_program runs micromamba "${MAMBA_EXE-}" mamba conda "${CONDA_EXE-}") || return 0
    choose_packages conda_packages "$@" || return 0
    say "installing from conda-forge into $state/conda: ${packages[*]}"
    if [[ -s $state/conda/conda-meta/history ]]; then action=install; else rm -rf "$state/conda"; fi
    MAMBA_ROOT_PREFIX=$state/mamba CONDA_PKGS_DIRS=$state/mamba/pkgs quietly "$client" "$action" \
        --yes --quiet --prefix "$state/conda" --override-channels -c conda-forge "${packages[@]}" ||
        return
    rm -rf "$state/mamba"
    # conda writes its prefix into gcc's rules, where a space would end the word.
    for specs in "$state"/conda/lib/gcc/*/*/*specs; do
        [[ -f $specs ]] || continue
        rules=$(<"$specs") && printf '%s\n\n' "${rules//"$state"/"${state// /\\ }"}" >"$specs"
    done
}

install_wheels() {
    local pip library
    pip=$(first_program runs pip3 pip) || return 0
    choose_packages wheel_packages "$@" || return 0
    say "installing from PyPI into $state/wheels: ${packages[*]}"
    quietly "$pip" install --no-cache-dir --only-binary :all: --upgrade --target "$state/wheels" \
        "${packages[@]}" || return
    # A wheel cannot hold the links by which nvcc and CMake find the runtime.
    for library in "$state"/wheels/nvidia/cu13/lib/libcudart.so.*; do
        [[ -e $library ]] || continue
        ln -sf "${library##*/}" "${library%.so.*}.so" && ln -sfn lib "${library%/lib/*}/lib64"
    done
}

install_unpacked() {
    local package
    command -v dpkg-deb >/dev/null && choose_packages unpacked_packages "$@" || return 0
    say "unpacking Debian's packages into $state/debs: ${packages[*]}"
    mkdir -p "$state/debs" && quietly env -C "$state/debs" apt-get download "${packages[@]}" || return
    for package in "$state"/debs/*.deb; do
        quietly dpkg-deb -x "$package" "$state/debs" && rm "$package" || return
    done
    # With conda's compiler, CMake does not know of Debian's folder for each architecture.
    quietly mv "$state"/debs/usr/lib/*-linux-*/* "$state/debs/usr/lib/"
}

# Tries each source in turn for what is still missing. Fails if something stays so.
install_missing() {
    local source needs
    # What a killed run was installing may look whole and not be.
    [[ -e $state/installing ]] && rm -rf "$state"/{installing,conda,wheels,debs}
    for source in install_with_apt install_with_conda install_wheels install_unpacked; do
        read -ra needs <<<"$(missing "$@")"
        ((${#needs[@]})) || return 0
        touch "$state/installing"
        if ! "$source" "${needs[@]}"; then
            require_room "installing failed"
            say "that failed:" && tail -n 5 <<<"$step_output"
        fi
        rm "$state/installing"
    done
    [[ -z $(missing "$@") ]]
}

# Prints the apt packages after which we can do the rest. Fails if there are none such.
apt_remedy() {
    local need remedy=()
    command -v apt-get >/dev/null || return
    for need; do
        if [[ -z ${apt_least_version[$need]-} || -n $(apt_can_meet "$need") ]]; then
            remedy+=("${apt_packages[$need]}")
        elif first_program runs pip3 pip >/dev/null; then
            return 1 # pip has been tried
        elif [[ ${remedy[*]} != *python3-pip* ]]; then
            remedy+=(python3-pip)
        fi
    done
    echo "${remedy[*]}"
}

# Gives up with the one command that mends the set-up.
explain_missing() {
    local needs remedy prefix=$state/conda action=create
    read -ra needs <<<"$(missing "$@")"
    if remedy=$(apt_remedy "${needs[@]}"); then
        remedy="run: sudo apt-get install $remedy"
    elif choose_packages conda_packages "${needs[@]}"; then
        [[ -d $prefix/conda-meta ]] && action=install
        remedy="with conda on PATH, run: conda $action -y -p ${prefix@Q} -c conda-forge ${packages[*]@Q}"
    else
        remedy="install your system's development package of ${needs[*]}"
    fi
    give_up "these are missing and could not be installed: ${needs[*]}" "$remedy"
}
