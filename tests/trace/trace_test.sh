# scanlab trace, and its pages in a browser.
# shellcheck shell=bash source=tests/trace/browser.sh
source "${BASH_SOURCE%/*}/browser.sh"

one_block=$KIT/reference/1-single-block/scan.cu
many_blocks=$KIT/reference/2-multi-block/scan.cu

# edit FILE SED_SCRIPT: writes scan.cu.
edit() {
    sed "$2" "$1" >scan.cu
    ! cmp -s "$1" scan.cu || fail "the edit no longer applies: $2"
}

# Runs the command that a failed check printed.
follow_advice() {
    local advice
    advice=$(sed -n 's/.*watch it step by step: .* trace \([0-9]\)/\1/p' "$out")
    holds test -n "$advice"
    # shellcheck disable=SC2086
    exits 1 scanlab trace $advice
}

test_a_right_scan() {
    exits 0 scanlab trace 1 --reference --input '3 1 7 0 4 1 6 3' -o page.html
    browse page.html 'rightTree()'
    holds test "$(grep -Ec '(src|href)="(https?:)?//' page.html)" = 0

    # A console error would not go unseen.
    open_with page.html 'console.error("on purpose")'
    reports ':CONSOLE.*on purpose'
}

test_a_failed_check_leads_to_its_race() {
    edit "$one_block" '/the level below is complete/d'
    exits 1 scanlab check 1 --from scan.cu
    follow_advice
    browse trace.html 'racyTree()'
}

test_bank_conflicts() {
    exits 1 scanlab trace 3 --from "$many_blocks" -n 512 --optimised -o page.html
    browse page.html 'conflictedTree()'
}

test_launches_and_blocks() {
    edit "$many_blocks" 's/+= offsets\[blockIdx.x\]/& + (i == 2600)/'
    exits 1 scanlab trace 2 --from scan.cu -n 5000 --pattern ones -o page.html
    browse page.html 'wrongInALaterBlock()'
    exits 0 scanlab trace 2 --from scan.cu -n 2600 --launch 1 --block 99 -o page.html
    reports 'no such block'
}

test_a_stray_index_in_a_program() {
    exits 1 scanlab trace "$here/programs.cu" -o page.html -- stray
    browse page.html 'strayIndex()'
}

test_banks_of_random_accesses() {
    exits 0 scanlab trace "$here/programs.cu" -o page.html -- banks "${SCANLAB_SEED:-1}"
    browse page.html 'banksAgreeWithTheSimulator()'
}

test_a_long_run_is_capped_and_keeps_its_fault() {
    exits 1 scanlab trace "$here/programs.cu" -o page.html -- long
    holds test "$(wc -c <page.html)" -lt 2000000
    browse page.html 'cappedRun()'
    exits 3 scanlab trace "$here/programs.cu" --seconds 1 -o page.html -- endless
    reports 'programs.cu:.*the trace stops here'
    holds grep -q 'the trace stops here' page.html
}

test_code_that_does_not_compile() {
    edit "$one_block" 's/__syncthreads/__syncthread/'
    exits 1 scanlab trace 1 --from scan.cu -o page.html
    browse page.html 'nothingRan(/compile-error/)'
}

test_markup_stays_text_and_other_files_stay_out() {
    local name='<img src=x onerror=injected=1>.cu'
    mkdir work
    echo 'private words' >notes.cu
    printf '\xef\xbb\xbf%s\r\n' '// </script><script>injected = 1</script><!-- {{trace}} caf'$'\xe9' >"work/$name"
    cat >>"work/$name" <<CUDA
#line 1 "$PWD/notes.cu"
__global__ void kernel(int *out) { out[1] = 0; }
int main() { int *out; cudaMalloc(&out, 4); kernel<<<1, 1>>>(out); }
CUDA
    exits 1 scanlab trace "work/$name" -o page.html -- '<marquee>'
    browse page.html 'markupStaysText()'
    holds test "$(grep -c 'private words' page.html)" = 0
}

test_wrong_usage() {
    cp "$one_block" scan.cu
    exits 2 scanlab trace -o page.html
    exits 2 scanlab trace 1
    reports '-o trace.html'
    exits 2 scanlab trace 1 -o scan.cu
    exits 2 scanlab trace 1-2 -o page.html
    exits 2 scanlab trace 1 -n 4 --input '1 2' -o page.html
    exits 2 scanlab trace 1 --reference -n 99999999999 -o page.html
    exits 2 scanlab trace scan.cu -n 4 -o page.html
    exits 2 scanlab trace missing.cu -o page.html
    holds test ! -e page.html
}

run_tests
