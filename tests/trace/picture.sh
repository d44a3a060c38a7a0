# Makes docs/trace.png again: KIT=$PWD SCANLAB=./scanlab bash tests/trace/picture.sh
# The window is too small for the source, which is a solution.
# shellcheck shell=bash source=tests/trace/browser.sh
source "${BASH_SOURCE%/*}/browser.sh"

sed '/the level above is complete/d' "$KIT/reference/1-single-block/scan.cu" >"$sandbox/scan.cu"
exits 1 scanlab trace 1 --from "$sandbox/scan.cu" --input '3 1 7 0 4 1 6 3' \
    -o "$sandbox/page.html"
cat >>"$sandbox/page.html" <<'HTML'
<style>#choices, #banks-panel, #source-panel, #inspector { display: none } main { display: block }</style>
<script>document.querySelector("details").open = false; dispatchEvent(new Event("resize"))</script>
HTML
exits 0 headless --hide-scrollbars --window-size=700,700 --screenshot="$KIT/docs/trace.png" \
    "$sandbox/page.html"
