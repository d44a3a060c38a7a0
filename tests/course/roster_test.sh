# Canvas's and Moodle's sheets, as they export them and as spreadsheets save them.
# shellcheck shell=bash source=tests/course/common.sh
source "${BASH_SOURCE%/*}/common.sh"

put "$sandbox/ada/scan.cu" <"$right"
exits 0 scanlab grade --single "$sandbox/ada" -o "$sandbox/graded" --stages 1 --seed 1

# solved STUDENT FILE: hands in the solution, and stores its result, which saves compiling it.
solved() {
    put "class/$2" <"$right"
    put "grades/results/$1.json" <"$sandbox/graded/results/ada.json"
    cp "$sandbox/graded/grading.json" grades/
}

fill() { scanlab grade class -o grades --stages 1 --roster "$@"; }

# Jane earns 10 and Richard 0. Ann cannot be judged, Sam is not enrolled, and Zoë handed nothing in.
canvas_class() {
    solved doejane_12 doejane_12_901_scan.cu
    put class/roerichard_13_902_essay.pdf a
    put class/poeann_14_903_my_scan.cu b
    put class/loesam_99_904_essay.pdf c
}

# canvas POINTS JANE RICHARD ANN
canvas() {
    cat <<SHEET
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Scan (8),Current Score
    Points Possible,,,,,5.00,$1,(read only)
"Doe, Jane",12,0012,jdoe,A,4.00,$2,80
"Roe, Richard",13,0013,rroe,A,,$3,
"Poe, Ann",14,0014,apoe,B,EX,$4,
"Ñu, Zoë",15,0015,znu,B,5.00,,100
SHEET
}

test_canvas() {
    canvas_class
    canvas 10.00 '' '' '' >sheet.csv
    exits 3 fill sheet.csv
    prints "2 marks in its column 'Scan \(8\)'"
    prints 'no row for: loesam_99'
    prints 'without a submission.*: Ñu, Zoë'
    never_says maximum
    holds diff grades/canvas.csv <(canvas 10.00 10 0 '')
    holds diff sheet.csv <(canvas 10.00 '' '' '')
    canvas 100 '' '' '' >sheet.csv
    exits 3 fill sheet.csv
    prints 'maximum is 100 points, and these marks are out of 10'
}

# saved_as SED_SCRIPT [SED_SCRIPT]: the first changes the sheet, and the second what comes back.
saved_as() {
    canvas 10 '' '' '' | sed -E "$1" >sheet.csv
    exits 3 fill sheet.csv
    holds diff grades/canvas.csv <(canvas 10 10 0 '' | sed -E "${2-$1}")
}

test_sheets_as_spreadsheets_save_them() {
    canvas_class
    saved_as '1s/^/\xef\xbb\xbf/; s/$/\r/'
    saved_as 's/,/;/g; s/; ([JRAZ])/, \1/'
    saved_as 's/,/\t/g; s/\t ([JRAZ])/, \1/'
    saved_as '1s/.*/\L&/'
    saved_as 's/Ñu, Zoë/\xd1u, Zo\xeb/'
    saved_as '1i Autumn gradebook,,,\n' ''
    saved_as G ''
    saved_as 's/,(1[2-5]),/,\1.0,/'
    saved_as '3a ,,,,,,,'
    saved_as 's/,+$//' ''
}

test_sheets_that_cannot_be_read() {
    canvas_class
    canvas 10 '' '' '' | iconv -f UTF-8 -t UTF-16 >sheet.csv
    exits 2 fill sheet.csv
    reports 'save it as CSV, in UTF-8'
    canvas 10 '' '' '' | sed 's/Richard"/Richard/' >sheet.csv
    exits 2 fill sheet.csv
    reports 'stray quote'
    canvas 10 '' '' '' | tr -d '"' >sheet.csv
    exits 2 fill sheet.csv
    reports "starts with 'Doe' has more cells"
    put sheet.csv name,mark
    exits 2 fill sheet.csv
    reports 'neither the headings'
}

test_the_column_is_not_guessed() {
    canvas_class
    canvas 10 '' '' '' | sed 's/Scan/Homework 3/' >sheet.csv
    exits 2 fill sheet.csv
    reports "--column.*'Quiz \(7\)', 'Homework 3 \(8\)'"
    exits 2 fill sheet.csv --column 'Homework 4'
    exits 3 fill sheet.csv --column 'homework 3'
    holds diff grades/canvas.csv <(canvas 10 10 0 '' | sed 's/Scan/Homework 3/')
}

test_folders_named_by_login_or_name() {
    solved jdoe jdoe/scan.cu
    mkdir -p 'class/Richard Roe' class/apoe class/0014
    canvas 10 '' '' '' >sheet.csv
    exits 0 fill sheet.csv
    prints 'share one, and are left out: 0014; apoe'
    holds diff grades/canvas.csv <(canvas 10 10 0 '')
}

# moodle JANE RICHARD NAME
moodle() {
    cat <<SHEET
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 12,Jane Doe,Submitted,$1,10.00,-,"two
lines"
Participant 123,$3,Submitted,$2,10.00,-,
SHEET
}

test_moodle() {
    solved 'Jane Doe_12' 'Jane Doe_12_assignsubmission_file/scan.cu'
    mkdir 'class/=1+1_123_assignsubmission_file'
    moodle '' 3.00 =1+1 >sheet.csv
    exits 0 fill sheet.csv
    holds diff grades/moodle.csv <(moodle 10 0 "'=1+1")
}

run_tests
