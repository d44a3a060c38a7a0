# Gives a test a GPU and a compute-sanitizer that are not real. nvcc and the simulator are.
# shellcheck shell=bash source=tests/tools/harness.sh
source "$KIT/tests/tools/harness.sh"

# A sandbox sees the folders of the library path, and so the logs in this one.
here=$KIT/tests/sweep
export LD_LIBRARY_PATH=$MOCK_DRIVER_FOLDER:$MOCK_RUNTIME_FOLDER:$here${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export SCANLAB_SANITIZER=$here/mock_sanitizer.sh
unset CUDA_VISIBLE_DEVICES

# plant FAULT FILE
plant() {
    mkdir -p "$(dirname "$2")"
    sed "s/fault = NONE;/fault = $1;/" "$here/planted.cu" >"$2"
}

# row TITLE CELL...: the matrix has this line.
row() {
    local IFS=' ' cells
    cells=${*:2}
    prints "^ *$1 +${cells// / +}\$"
}
