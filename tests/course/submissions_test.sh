# Files as students and platforms hand them in, and what `grade` takes from them.
# shellcheck shell=bash source=tests/course/common.sh
source "${BASH_SOURCE%/*}/common.sh"

one=1-single-block/scan.cu two=2-multi-block/scan.cu

# collect SUBMISSIONS STAGES: grades on a Slurm that runs nothing, so only the sources are taken.
collect() {
    mock sbatch true
    mock squeue true
    rm -rf grades
    PATH=$PWD/mocks:$PATH exits 3 scanlab grade "$1" -o grades --stages "$2" --slurm "${@:3}"
}

# took STUDENT PLACE TEXT
took() {
    holds test "$(cat "grades/sources/$1/$2")" = "$3"
    holds grep -qF "  $1, stage ${2:0:1}: its grading did not finish" grades/summary.txt
}

doubts() { prints "^  $1, stage $2: .*$3"; }

test_folders_of_every_shape() {
    put class/plain/$one a && put class/plain/$two b
    put "class/nested/My Homework/kit/stages/$one" c
    put class/cased/1-Single-Block/SCAN.CU d
    put class/numbered/Stage\ 2/scan.cu e && put class/numbered/stage1/scan\ \(1\).cu f
    put class/flat/stage1.cu g && put class/flat/scan_stage2.cu h
    put "class/José Ñu/$one" i
    put class/mac/$one j && put class/mac/__MACOSX/$one k && put class/mac/1-single-block/._scan.cu l
    put class/whole-kit/stages/$one m && put class/whole-kit/tests/$one n
    put class/notes.txt o
    collect class 1-2
    took plain $one a && took plain $two b
    took nested $one c
    took cased $one d
    took numbered $two e && took numbered $one f
    took flat $one g && took flat $two h
    took 'José Ñu' $one i
    took mac $one j
    took whole-kit $one m
    prints "Nobody's submission: notes.txt"
    holds grep -q 'scan_stage2.cu was taken as 2-multi-block/scan.cu' grades/reports/flat.txt
}

test_archives_within_archives() {
    put ada/$one a && zip_up ada.ZIP ada
    put bob/stages/$one b && tar -czf work.tgz bob && zip_up bob.zip work.tgz
    put cy.cu c
    put dee/$one d && "$CMAKE" -E tar cf dee.7z --format=7zip dee
    mkdir class && mv ada.ZIP bob.zip cy.cu dee.7z class && zip_up class.zip class
    collect class.zip 1
    took ada $one a && took bob $one b && took cy $one c && took dee $one d
}

test_a_canvas_download() {
    put doejane_12_901_scan.cu a
    put roerichard_LATE_13_902_scan-1.cu b
    put de_la_cruzmaría_14_903_Scan.cu '#include "my sums.cuh"'
    put de_la_cruzmaría_14_904_my\ sums-2.cuh d
    put $one e && zip_up poeann_15_905_stages.zip 1-single-block
    put loesam_16_text.html f
    zip_up submissions.zip ./*_*
    collect submissions.zip 1
    took doejane_12 $one a && took roerichard_13 $one b && took poeann_15 $one e
    took de_la_cruzmaría_14 '1-single-block/my sums.cuh' d
    holds grep -q 'no source code, only text.html' grades/reports/loesam_16.txt
}

test_a_moodle_download() {
    put 'unzipped/CS 101/Jane Doe_12_assignsubmission_file/scan.cu' a
    put 'unzipped/CS 101/Jane Doe_12_assignsubmission_onlinetext/onlinetext.html' b
    put 'unzipped/CS 101/Jane Doe_13_assignsubmission_file_/scan.cu' c
    put 'unzipped/CS 101/Zoë Poe_14_assignsubmission_file_scan.cu' d
    collect unzipped 1
    took 'Jane Doe_12' $one a && took 'Jane Doe_13' $one c && took 'Zoë Poe_14' $one d
}

test_what_is_ambiguous_is_not_guessed() {
    put class/versions/$one a && put class/versions/1-single-block/scan-1.cu b
    put class/copies/$one c && put class/copies/old/$one c
    put class/loose/scan.cu d
    put class/renamed/my_scan.cu e
    put class/text/1-single-block/scan.cu.txt f
    iconv -t UTF-16 "$right" | put class/wide/$one
    collect class 1-2
    doubts wide 1 'saved as UTF-16'
    doubts versions 1 'scan-1.cu and 1-single-block/scan.cu differ'
    took copies $one c
    doubts loose 2 'could be meant for any of stages 1, 2'
    doubts renamed 1 'there is my_scan.cu'
    doubts text 1 'there is 1-single-block/scan.cu.txt'
    collect class 2
    took loose $two d
}

test_only_stage_sources_are_taken() {
    put class/ada/$one $'#include "scan.h"\n#include "../common/sums.cuh"'
    put class/ada/common/sums.cuh a && put class/ada/common/unused.cuh b
    put class/ada/1-single-block/scan.h c && put class/ada/stages.json d
    collect class 1
    holds test "$(cd grades/sources/ada && find ./*/ -type f | sort | xargs)" = "./$one ./common/sums.cuh"
    holds cmp grades/sources/ada/scan.h "$KIT/stages/scan.h"
    holds grep -q "scan.h was left out: the kit's own is used" grades/reports/ada.txt
}

test_a_flat_download_of_later_stages() {
    put class/doe_1_1_block_scan.cuh a
    put class/doe_1_2_tile.cuh '#include "block_scan.cuh"'
    collect class 5
    holds test "$(cat grades/sources/doe_1/4-warp-shuffle/block_scan.cuh)" = a
    holds test "$(ls grades/sources/doe_1/5-single-pass)" = tile.cuh
    collect class 4-5 --solved 4
    holds cmp {grades/sources/doe_1,"$KIT/reference"}/4-warp-shuffle/block_scan.cuh
    has_lines grades/grades.csv student,stage5,total doe_1,,
}

test_links_stay_within_a_submission() {
    put class/ada/$one a
    mkdir -p class/{bob,cy,dee}/1-single-block
    ln -s ../../ada/$one class/bob/$one
    ln -s "$right" class/cy/$one && tar -C class --remove-files -cf class/cy.tar cy
    put class/dee/work.cu b && ln -s ../work.cu class/dee/$one && ln -s .. class/dee/1-single-block/up
    mkdir class/eve && ln -s ../ada class/eve/stages
    collect class 1
    doubts eve 1 'stages, which is a link'
    doubts bob 1 'is a link to something outside'
    doubts cy 1 'is a link to something outside'
    took dee $one b
    holds test ! -e grades/sources/bob/$one -a ! -e grades/sources/cy/$one
}

test_archives_that_escape_are_refused() {
    put scan.cu a && mkdir class target through
    tar -Pcf class/up.tar --transform 's|^|../../../../../../../test_archives_that_escape_are_refused/target/|' scan.cu
    tar -Pcf class/absolute.tar --transform "s|^|$PWD/target/|" scan.cu
    ln -s "$PWD/target" through/door
    tar -cf class/door.tar -C through door && tar -rf class/door.tar --transform 's|^|door/|' scan.cu
    collect class 1
    doubts up 1 'lies outside its folder'
    doubts absolute 1 'lies outside its folder'
    holds test -z "$(ls target)"
    exits 2 scanlab grade class/up.tar -o other
    reports 'is refused: .* lies outside its folder'
}

test_archives_that_are_huge_or_broken_are_refused() {
    mkdir class
    truncate -s 300M scan.cu && tar --sparse -czf class/bomb.tgz scan.cu
    truncate -s 2M scan.cu && zip_up class/large.zip scan.cu
    put deep0.zip a
    for depth in 1 2 3 4; do zip_up deep$depth.zip deep$((depth - 1)).zip; done
    mv deep4.zip class/deep.zip
    put scan.cu <"$right" && zip_up whole.zip scan.cu && head -c 300 whole.zip >class/cut.zip
    put class/text.zip 'no archive'
    put class/fine/scan.cu a
    collect class 1
    doubts bomb 1 'expands to more than'
    doubts large 1 'larger than 1 MB'
    doubts deep 1 'too many other archives'
    doubts cut 1 'is refused'
    doubts text 1 'damaged, or no archive'
    took fine $one a
}

test_names_stay_text() {
    local name
    for name in '=1+1' '@SUM(A1)' '-2+3' 'a,"b"' $'c\n\e[2Jd' $'e\xff' $'e\xfe'; do
        mkdir -p "class/$name"
    done
    collect class 1
    never_says $'\e'
    holds test "$(wc -l <grades/grades.csv)" = 8
    exits 0 cat grades/grades.csv
    prints "^'=1\+1,," && prints "^'@SUM" && prints "^'-2\+3,," && prints '^"a,""b""",,'
}

test_what_is_no_class() {
    mkdir empty
    exits 2 scanlab grade empty -o grades
    reports 'holds no submissions'
    exits 2 scanlab grade absent -o grades
    reports 'cannot read absent'
    put ada/$one a
    exits 2 scanlab grade ada -o grades
    reports 'one submission, not a class'
    holds test ! -e grades
    collect ada 1 --single
    took ada $one a
}

run_tests
