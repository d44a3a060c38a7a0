# Opens a page in headless Chromium, with no way to any network.
# shellcheck shell=bash source=tests/tools/harness.sh
source "$KIT/tests/tools/harness.sh"

here=$KIT/tests/trace
browser=$(command -v chromium || command -v chromium-browser || command -v google-chrome) || {
    echo "skipped: there is no Chromium"
    exit 77
}

# Chromium's own sandbox cannot start as root. Its socket's path must be short.
headless() {
    TMPDIR=/tmp "$browser" --headless --no-sandbox --disable-gpu --no-first-run \
        --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
        --user-data-dir="$sandbox/profile" "$@"
}

# open_with PAGE CALL: runs a function of scenarios.js in the page.
open_with() {
    {
        cat "$1"
        printf '<script>\n%s\n</script>\n' "$(cat "$here/user.js" "$here/scenarios.js")
            play(() => $2);"
    } >driven.html
    exits 0 headless --enable-logging=stderr --window-size=1400,900 --dump-dom driven.html
    sed -i -n 's/^<html[^>]* data-outcome="\([^"]*\)".*/\1/p' "$out"
}

browse() {
    open_with "$@"
    never_says ':CONSOLE'
    prints '^passed$'
}
