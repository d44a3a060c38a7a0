#!/usr/bin/env bash
# Run as root while the autograding image is made.
set -euo pipefail
cd "$(dirname "$0")"
bash setup.sh
sha256sum seed >export-id

# Autolab grades as the user `autograde`. Only root can run a submission as yet another user, who
# cannot touch the marks, so `autograde` may run one script as root.
if ! command -v sudo >/dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends sudo
fi
echo "autograde ALL=(root) NOPASSWD: $PWD/handin.sh" >/etc/sudoers.d/scanlab
chmod 440 /etc/sudoers.d/scanlab
