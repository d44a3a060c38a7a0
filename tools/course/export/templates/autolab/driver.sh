#!/usr/bin/env bash
# Run by autograde-Makefile, in the folder that holds the handin.
set -u
unpacked=$PWD/scanlab-grader
installed=/opt/scanlab-grader

no_score() {
    echo "There is no score yet: $1. Tell your instructor."
    exit 3
}

handin=$(find . -maxdepth 1 -type f \( -name 'handin.*' -o -name '*.cu' \))
[[ -f $handin ]] || no_score "the assessment's handin file must be named handin.tar or handin.zip"

if [[ ! -d $installed ]]; then
    # As when an instructor tries the grader by hand: slow, but it needs no image.
    bash "$unpacked/setup.sh" >setup.log 2>&1 || no_score "setting up failed: $(tail setup.log)"
    grader=(bash "$unpacked/handin.sh")
elif ! (cd "$unpacked" && sha256sum --check --status $installed/export-id); then
    no_score "the autograding image was built from another autograde.tar"
else
    grader=(sudo -n "$installed/handin.sh")
fi
"${grader[@]}" "${handin##*/}" <"$handin"
