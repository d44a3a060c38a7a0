#!/usr/bin/env bash
# messages.sh check|write JUDGE_CASE: keeps the failure messages in the handout real.
#
# Under each line `<!-- mistake: NAME -->` stands what the kit prints for the mutant of that name.
# The lines of source and the help are left out, since a mutant is a solution but for one edit.
# `<!-- whole mistake: NAME -->` keeps them, so use it only where they give nothing away.
set -euo pipefail
action=$1 judge_case=$2
kit=$(cd "$(dirname "$0")/../.." && pwd)
printed=$(mktemp -d)
trap 'rm -rf "$printed"' EXIT

# message NAME [whole]: the mutant's finding, with its files named as a student's are.
message() {
    if [[ ! -e $printed/$1 ]]; then
        "$judge_case" "$(grep -lF "\"name\": \"$1\"" "$kit"/tests/mutants/*.json)" "$1" \
            >"$printed/$1" || { cat "$printed/$1" >&2 && return 1; }
    fi
    awk -v whole="${2-}" '
        /^[^ ].*: error: .*\[[a-z-]+\]$/ { if (seen++) exit }
        !seen { next }
        /^[^ ]/ && !/\]$/ { exit }
        !whole && /^  help: / { exit }
        whole || !/^ *[0-9]+ \| /' "$printed/$1" |
        sed -E "s#(^|\()[^()]*/([0-9]-[a-z-]+/[a-z_]+\.cuh?)#\1${2:+stages/}\2#; s/ +$//" |
        if [[ ${2-} ]]; then cat; else sed -E 's#[0-9]-[a-z-]+/([a-z_]+\.cuh?)#\1#'; fi
}

refreshed() {
    local line marker='^<!-- (whole)? ?mistake: ([a-z0-9-]+) -->$' state=copying
    while IFS= read -r line; do
        case $state:$line in
        marked:'```text') state=skipping && continue ;;
        skipping:'```') state=copying && continue ;;
        skipping:*) continue ;;
        esac
        state=copying
        printf '%s\n' "$line"
        if [[ $line =~ $marker ]]; then
            echo '```text'
            message "${BASH_REMATCH[2]}" "${BASH_REMATCH[1]}"
            echo '```'
            state=marked
        fi
    done <"$1"
}

status=0
for page in "$kit"/handout/${PAGES:-*}.md; do
    refreshed "$page" >"$printed/page.md"
    if [[ $action == write ]]; then
        cp "$printed/page.md" "$page"
    elif ! diff -u "$page" "$printed/page.md"; then
        echo "$page quotes an old message: build the target handout_messages"
        status=1
    fi
done
exit $status
