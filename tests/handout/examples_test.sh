#!/usr/bin/env bash
# The handout's pictures and programs are true: the figures are what their program draws, and each
# example on the findings page gets the finding that it stands under.
# shellcheck source=tests/tools/harness.sh
source "$KIT/tests/tools/harness.sh"

test_the_figures_are_what_the_program_draws() {
    exits 0 "$DRAW_FIGURES" drawn
    diff -rq "$KIT/handout/figures" drawn || fail "build the target handout_figures"
}

# One program holds all the examples, so that there is one compile. Its argument picks one.
write_examples() {
    awk '
        /^### / { kind = $2; space = "of_" kind; gsub("-", "_", space) }
        /^```cuda$/ { inside = 1; code = ""; next }
        inside && /^#include/ { print; next }
        inside && !/^```$/ { code = code $0 "\n"; next }
        inside && kind == "" { main = code }
        inside && kind != "" {
            print "namespace " space " {\n" code "}"
            print kind >"kinds"
            calls = calls "if (!strcmp(argv[1], \"" kind "\")) " space "::example(out);\n"
        }
        { inside = 0 }
        END {
            sub(/main\(\)/, "main(int, char **argv)", main)
            sub(/example\(out\);/, calls, main)
            print "#include <string.h>\n" main
        }' "$KIT/handout/findings.md" >examples.cu
}

test_each_example_gets_its_finding() {
    local kind kinds
    write_examples
    mapfile -t kinds <kinds
    holds test "${#kinds[@]}" -ge 25
    exits 0 scanlab run examples.cu -- none
    for kind in "${kinds[@]}"; do
        scanlab run examples.cu --json report.json -- "$kind" >"$out" 2>"$err"
        json_is report.json "$kind" findings 0 kind
    done
}

test_the_first_program_prints_what_the_page_says() {
    local page=$KIT/handout/getting-started.md
    awk '/^```/ { inside = /cuda/; next } inside' "$page" >main.cu
    exits 0 scanlab run main.cu "$KIT/reference/1-single-block/scan.cu" -I "$KIT/stages"
    prints "^$(sed -n 's/^.*scanlab run main.cu .*# //p' "$page") \$"
}

test_the_broken_setup_is_broken() {
    SCANLAB_MANIFEST=missing.json exits 3 scanlab check 1 --from "$KIT/stages"
    holds grep -qF '[broken-setup]' "$out" "$err"
}

run_tests
