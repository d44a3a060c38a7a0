# A sandbox holds all that the later stages need: adapters, and the stages that they build on.
# shellcheck shell=bash source=tests/course/common.sh
source "${BASH_SOURCE%/*}/common.sh"

test_later_stages_from_a_flat_download() {
    mkdir class
    local file
    for file in "$KIT"/reference/[45]-*/*.cuh; do cp "$file" "class/doejane_12_901_${file##*/}"; done
    exits 0 scanlab grade class -o grades --stages 4-5
    has_lines grades/grades.csv student,stage4,stage5,total doejane_12,10,10,20
}

test_a_fault_in_an_earlier_stage_is_named() {
    mkdir -p class/ada
    cp -r "$KIT"/reference/[45]-* class/ada
    sed -i /__syncthreads/d class/ada/4-*/block_scan.cuh
    exits 0 scanlab grade class -o grades --stages 5
    has_lines grades/grades.csv student,stage5,total ada,0,0
    holds grep -q 'this is in your stage 4.*make ../scanlab check 4. pass' grades/reports/ada.txt
}

run_tests
