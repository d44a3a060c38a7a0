# The reference library in use, on the simulator: the blur example, and the far corners of stage 5.
# shellcheck shell=bash source=tests/tools/harness.sh
source "${BASH_SOURCE%/*}/harness.sh"

blur() { scanlab run "$KIT/examples/blur.cu" "$KIT"/reference/{6-plans,7-rows}/*.cu -I "$KIT/stages" -- "$@"; }

# pixel FILE BYTES_FROM_THE_END
pixel() { tail -c "$2" "$1" | od -An -tu1 -N1 | tr -d ' '; }

test_blur_averages_each_box() {
    # 5 by 49, black but for one pixel at the bottom right, where the radius is 2.
    { printf 'P5\n# a comment\n5 49\n255\n' && head -c 244 /dev/zero && printf '\264'; } >in.pgm
    exits 0 blur out.pgm in.pgm
    never_says 'warning|error'
    holds test "$(head -n 2 out.pgm | tail -n 1)" = '10 49'
    holds test "$(pixel out.pgm 6)" = 180 # the picture itself
    holds test "$(pixel out.pgm 1)" = 20  # over 3 by 3 pixels
    holds test "$(pixel out.pgm 3)" = 12  # over 5 by 3
    holds test "$(pixel out.pgm 4)" = 0
}

test_blur_refuses_what_it_cannot_read() {
    printf 'P5 5 49 255 abc' >short.pgm
    exits 1 blur out.pgm short.pgm
    reports 'short.pgm: is cut short'
    holds test ! -e out.pgm
}

test_look_back() {
    exits 0 scanlab run "$KIT/tests/reference/look_back.cu" -I "$KIT/stages"
    prints 'all right'
}

test_strips() {
    exits 0 scanlab run "$KIT/tests/reference/strips.cu" -I "$KIT/stages"
    prints 'all right'
}

run_tests
