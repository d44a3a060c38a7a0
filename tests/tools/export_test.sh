# What `export` writes and what it refuses. exported_test.sh builds and runs what it writes.
# shellcheck shell=bash source=tests/tools/harness.sh
# shellcheck disable=SC2016  # the variables of awk and of a child shell
source "${BASH_SOURCE%/*}/harness.sh"

unpack() { mkdir "$2" && (cd "$2" && "$CMAKE" -E tar xf "../$1"); }

# Prints each window of six lines of the files, without spacing, comments and the shortest lines.
windows() {
    find "$@" -type f -print0 | LC_ALL=C xargs -0 awk '
        FNR == 1 { n = 0 }
        { sub(/\/\/.*/, ""); gsub(/[ \t\r]/, "") }
        length($0) >= 12 && !/^#/ {
            line[++n] = $0
            if (n >= 6) print line[n-5] line[n-4] line[n-3] line[n-2] line[n-1] line[n]
        }' | LC_ALL=C sort -u
}

# Prints what a folder shares with the references, the answers and the honest solutions.
leaks() { LC_ALL=C comm -12 <(windows "$KIT"/{reference,tests/honest}) <(windows "$1"); }

holds_no_solution() {
    holds test -z "$(leaks "$1")"
    holds test -z "$(find "$1" -name reference -o -name mutants -o -name honest -o -name .git \
        -o -name .scanlab -o -iname '*answer*' -o -type l)"
}

# An installed kit whose files a test may change.
use_a_copy() {
    mkdir -p copy/bin copy/share/scanlab
    cp "$SCANLAB" copy/bin/
    tar -C "$KIT" --exclude=./.scanlab --exclude=./.git --exclude='./build*' -c . |
        tar -C copy/share/scanlab -x
    SCANLAB=$PWD/copy/bin/scanlab data=copy/share/scanlab
}

test_a_students_kit_holds_no_solution() {
    exits 0 scanlab export student kit
    holds test ! -s "$err"
    holds_no_solution kit
    holds test ! -e kit/tools/course -a ! -e kit/docs/instructors.md -a -x kit/scanlab
    holds diff -r "$KIT/stages" kit/stages
    holds cmp "$KIT/stages.json" kit/stages.json
    holds grep -q 'scanlab check$' kit/.github/workflows/check.yml
    holds grep -q '^| 8 | .*stages/8-compact-sort/' kit/README.md
    exits 1 grep -E '@[A-Z_]+@|--reference' kit/README.md

    # The search does find what it looks for.
    sed 's/^ */\t/' "$KIT/reference/5-single-pass/look_back.cuh" >>kit/docs/commands.md
    holds test -n "$(leaks kit)"
}

test_no_link_leads_to_a_file_that_was_left_out() {
    local page target
    exits 0 scanlab export student kit --stages 1
    while IFS=: read -r page target; do
        target=${page%/*}/${target#](}
        holds test -e "$target" -o ! -e "$KIT/${target#kit/}"
    done < <(grep -rEo --include='*.md' '\]\([^#:() ]+' kit)
}

test_stages_and_solved() {
    exits 0 scanlab export student kit --stages 2-3 --solved 1
    prints 'stages 2,3, with 1 solved'
    holds test "$(cd kit/stages && echo */*)" = "$(cd "$KIT/stages" && echo [123]-*/*)"
    holds cmp {"$KIT/reference",kit/stages}/1-single-block/scan.cu
    holds cmp {"$KIT",kit}/stages/2-multi-block/scan.cu
    json_is kit/stages.json ON stages 3 left_out
    exits 1 grep -q '^| 4 |' kit/README.md

    exits 0 scanlab export student later --stages 7 --solved 4-6
    holds cmp {"$KIT/reference",later/stages}/6-plans/plan.cu
    holds test -z "$(find later -iname '*answer*' -o -name scan.cu -o -name sort.cu)"
}

test_wrong_usage_writes_nothing() {
    local wrong words
    for wrong in '' student 'canvas kit' 'student kit extra' 'student kit --stages 0' \
        'student kit --stages 6' 'student kit --stages 1 --solved 1' \
        'student kit --stages 2 --solved 3' 'student kit --solved 5'; do
        read -ra words <<<"$wrong"
        exits 2 scanlab export "${words[@]}"
    done
    holds test -z "$(ls -A)"
}

test_it_overwrites_nothing() {
    mkdir empty used && echo mine >used/.notes && echo mine >file
    exits 0 scanlab export student empty
    for target in student gradescope autolab; do
        exits 2 scanlab export $target used
        reports 'not empty'
    done
    exits 2 scanlab export student file
    holds test "$(ls -A used) $(cat used/.notes file | paste -s)" = $'.notes mine\tmine'
}

test_a_failed_write_leaves_nothing() {
    exits 3 bash -c 'trap "" XFSZ; ulimit -f 4; exec "$0" export student kit' "$SCANLAB"
    reports 'cannot write kit/.*File too large'
    holds test -z "$(ls -A kit)"
    exits 0 scanlab export student kit
}

test_solutions_that_strayed_into_the_kit() {
    use_a_copy
    local solution=$data/reference/2-multi-block/scan.cu
    cp $solution $data/stages/2-multi-block/mine.cu
    cp $solution $data/examples/blur.cu.orig
    cp "$SCANLAB" $data/examples/a.out
    ln -s ../reference $data/examples/link
    exits 0 scanlab export student kit
    reports 'left out stages/2-multi-block/mine.cu'
    holds_no_solution kit
    holds test ! -e kit/examples/a.out

    sed 's/    /\t/g; s/$/\r/' $solution >>$data/handout/2-multi-block.md
    exits 2 scanlab export autolab pasted
    reports 'handout/2-multi-block.md holds a copy of .*reference/'
    holds test ! -e pasted
    exits 0 scanlab export student pasted --allow-solutions
}

test_a_skeleton_that_was_filled_in() {
    use_a_copy
    cp "$KIT/tests/honest/one_warp.cu" $data/stages/1-single-block/scan.cu
    exits 2 scanlab export student kit
    reports 'stages/1-single-block is no longer a skeleton'
    rm -r $data/reference
    exits 2 scanlab export student kit --solved 1
    reports 'no solution of stage 1'
    exits 0 scanlab export student kit --stages 2
}

test_the_graders_hold_no_solution() {
    exits 0 scanlab export gradescope gradescope --stages 2-3 --solved 1
    unpack gradescope/autograder.zip zip
    holds test -x zip/setup.sh -a -x zip/run_autograder
    holds grep -q -- '--stages 2,3 ' zip/grade.sh
    holds_no_solution zip

    exits 0 scanlab export autolab autolab
    holds test -f autolab/autograde-Makefile
    unpack autolab/autograde.tar tar
    holds_no_solution tar
    exits 1 cmp -s zip/seed tar/scanlab-grader/seed
}

test_what_was_not_judged_gets_no_score() {
    local test='{"test": "a", "title": "A", "verdict": "failed", "points": 0, "out_of": 3}'
    cat >grades.json <<JSON
{"students": [{"total": null, "notes": [], "stages": [
  {"stage": 1, "title": "One", "points": 0, "report": "{\"scores\": {}}", "tests": [$test]},
  {"stage": 2, "title": "Two", "points": null, "report": "why", "tests": [$test]}]}]}
JSON
    exits 0 "$BUILD/bin/platform-report" autolab grades.json
    holds test "$(tail -n 1 "$out")" = '{"scores": {"stage1": 0}}'
    exits 0 "$BUILD/bin/platform-report" gradescope grades.json
    holds test "$(grep -o '"score"' "$out" | wc -l)" = 1
    json_is "$out" 0 tests 0 score
    json_is "$out" why tests 1 output
    echo '{"students": []}' >grades.json
    exits 3 "$BUILD/bin/platform-report" autolab grades.json
}

run_tests
