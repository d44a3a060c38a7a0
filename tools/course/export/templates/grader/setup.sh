#!/usr/bin/env bash
# Installs the toolchain and builds the kit, once, while the grader's image is made.
set -euo pipefail
cd "$(dirname "$0")"

# Submissions run as another user, who must be able to read the kit.
umask 022
chmod 600 seed
chmod -R a+rX kit

# Where apt's nvcc and CMake are too old, the launcher takes their makers' wheels.
if ! command -v pip3 >/dev/null && ((EUID == 0)); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends python3-pip
fi

# A set-up that cannot compile fails now, and not at the first submission.
bash kit/scanlab grade --help >/dev/null
CUDA_VISIBLE_DEVICES='' bash kit/scanlab doctor
