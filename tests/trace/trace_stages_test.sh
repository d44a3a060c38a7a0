# Traces of every stage's reference.
# shellcheck shell=bash source=tests/trace/browser.sh
source "${BASH_SOURCE%/*}/browser.sh"

# shows PATTERN ARGUMENT...: the trace passes, and its source has the pattern.
shows() {
    exits 0 scanlab trace --reference -o page.html "${@:2}"
    browse page.html "rightStage(/$1/)"
}

test_stages_2_and_3() {
    shows add_offsets 3
    exits 0 scanlab trace 2 --reference -n 5000 --launch 1 --block 7 -o page.html
    browse page.html 'chosenBlock()'
}

test_stage_4() {
    shows block_scan_exclusive 4 -n 100 --variant float
    exits 0 scanlab trace 4 --reference -n 16 --pattern ones --variant warp -o page.html
    browse page.html 'warpScan()'
}

test_stage_5() { shows look_back 5; }
test_stage_6() { shows scan_array 6 --variant double,max,backward; }
test_stage_7() { shows summed_area_table 7 -n 120 --variant table,width=12,padding=4; }

test_stage_8() {
    shows compact 8
    shows radix_sort 8 -n 40 --pattern random --variant sort
}

run_tests
