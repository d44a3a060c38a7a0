name: check

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Install Check and jansson
        run: sudo apt-get update && sudo apt-get install -y check libjansson-dev
      # The launcher installs nvcc. A kit that was committed from Windows has lost its file modes.
      - name: Check the stages
        run: bash scanlab check
