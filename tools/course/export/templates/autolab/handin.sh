#!/usr/bin/env bash
# handin.sh NAME <FILE: grades a handin. It may run as root, so it opens no path of its caller's.
set -u
folder=$(mktemp -d) || exit 3
trap 'rm -rf "$folder"' EXIT
cat >"$folder/${1##*/}" || exit 3
bash "$(dirname "$0")/grade.sh" autolab "$folder/${1##*/}"
