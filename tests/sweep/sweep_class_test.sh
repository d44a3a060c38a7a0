# scanlab sweep --class, in real sandboxes.
# shellcheck shell=bash source=tests/sweep/mocks.sh
source "${BASH_SOURCE%/*}/mocks.sh"

# Under root, a sandbox's user has to reach its folder.
chmod go+x "$sandbox"

test_a_class() {
    plant NONE class/ada/1-single-block/scan.cu
    plant RACE 'class/Zoë Brandt/1-single-block/scan.cu'
    plant SHARED_UNWRITTEN class/bo/1-single-block/scan.cu
    plant NONE class/twice/a/1-single-block/scan.cu
    plant LEAK class/twice/b/1-single-block/scan.cu
    mkdir -p class/absent class/copier/1-single-block
    echo "#include \"$KIT/reference/1-single-block/scan.cu\"" >class/copier/1-single-block/scan.cu

    exits 1 scanlab sweep 1 --class class --sizes 512 -o swept
    row 'ada, stage 1' ok ok ok ok ok
    row 'Zoë Brandt, stage 1' ok ERROR ok wrong ERROR
    row 'bo, stage 1' ok ok ok ok ERROR disagree
    row 'twice, stage 1' could not judge
    row 'absent, stage 1' not started
    row 'copier, stage 1' does not compile
    holds grep -q '^1-single-block/scan.cu:37: error: compute-sanitizer' 'swept/logs/Zoë Brandt/report.txt'
    holds grep -q 'mock on GPU 0' swept/logs/ada/stage1/n512.memcheck.log

    # A mistyped command costs no results.
    exits 2 scanlab sweep 1 --class missing -o swept
    json_is swept/sweep.json failed verdict
}

run_tests
