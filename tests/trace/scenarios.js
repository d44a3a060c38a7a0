// What each page of trace_test.sh must show.

// 3 1 7 0 4 1 6 3, by an up-sweep and a down-sweep.
function rightTree() {
  expect(words("#verdict"), /no error/);
  expect(words("#position"), "Step 1 of 7");
  expect(lastValues(), "3 1 7 0 4 1 6 3");
  press("ArrowRight");
  expect(lastValues(), "3 4 7 7 4 5 6 9");
  expect(cells("written"), "tile[1],tile[3],tile[5],tile[7]");
  expect(all("#tree .thread:not(.read)").map(label => label.textContent), "t0,t1,t2,t3");
  click(one("#forward"));
  expect(cells("read"), "tile[1],tile[3],tile[5],tile[7]");
  click(all("#tree rect.cell.written").at(-1));
  expect(words("#inspector"), /tile\[7\] = 14\. Written by thread 1 .* step 3, after reading tile\[5\] = 5, tile\[7\] = 9/);
  expect(all("#tree .outline").length, 4 + 4 + 2 + 1);
  choose("#step", 6);
  expect(lastValues(), "0 3 4 11 11 15 16 22");
  expect(one("#forward").disabled, true);
  choose("#format", "hex");
  expect(lastValues(), "0 3 4 b b f 10 16");
  press("ArrowLeft");
  expect(words("#position"), "Step 6 of 7");
  press("Home");
  expect(words("#position"), "Step 1 of 7");
  const counts = sourceLine("+= tile[left]");
  expect([".reads", ".writes"].map(kind => counts.querySelector(kind).textContent), "14,7");
}

function racyTree() {
  expect(words("#verdict"), "failed");
  const [, item] = /(tile\[\d+\]).*\[shared-race\]/.exec(words("#findings"));
  expect(cells("fault"), item);
  expect(words("#source tr.fault"), /\+= tile\[left\]/);
  expect(all("#tree .edge.fault").length, 1);
  press("End");
  expect(words("#source tr.fault"), "");
  click(one("#findings button"));
  expect(words("#position"), /^Step 1 /);
}

// At stride 8, a warp's 32 nodes lie in two banks.
function conflictedTree() {
  expect(words("#findings"), /bank-conflict.*225 conflicts at line 20/);
  expect(words("#source-story"), "counts in this block");
  expect(words("#banks-story"), /^16 passes where 1 would do/);
  expect(all("#banks .chip.conflict").length, 30);
  press("Home");
  expect(passesDrawn(), 2);
  click(one("#worst"));
  expect(passesDrawn(), 16);
  expect(sourceLine("+= tile[left]").querySelector(".conflicts").textContent, 225);
}

// Item 2600 of 5000 is wrong, and block 5 of the last launch wrote it.
function wrongInALaterBlock() {
  expect(options("#launch").length, 3);
  expect(one("#launch").value, 2);
  expect(options("#block"), "0,1,2,5 ⚠,9");
  expect(words("#inspector"), /^out\[2600\] = 2601\. Written by thread 40 /);
  expect(words("#limits"), /5 of this launch's 10 blocks/);
  choose("#launch", 1);
  expect(options("#block"), "0");
  press("End");
  expect(lastValues(), / 392 0 512 1024 /);  // the totals, then their scan
  wander();
}

function chosenBlock() {
  expect(options("#launch"), /^1: scan_tiles<<<10, 256>>>$/);
  expect(options("#block"), "7");
}

function strayIndex() {
  expect(options("#block"), /6 ⚠/);
  expect(words("#position"), "Step 2 of 2");
  expect(cells("stray"), "tile[-1]");
  expect(cells("fault"), "tile[-1]");
  expect(words("#source tr.fault"), /t - 1/);
  expect(all("#banks .chip").length, 31);

  choose("#launch", 0);
  const [atomic, plain] = all("#tree rect.cell.written");
  click(atomic);
  expect(words("#inspector"), /atomics handle are not recorded.* after reading out\[0\]\.$/);
  click(all("#tree rect.cell.written").find(cell => cell.textContent === plain.textContent));
  expect(words("#inspector"), /^out\[2\] .* after reading out\[1\] = 16843009\.$/);
}

function cappedRun() {
  expect(words("#limits"), /later launches are left out/);
  expect(words("#limits"), /This block's trace is capped/);
  expect(cells("fault"), "tile[32]");
  press("Home");
  expect(words("#position"), /^Step 1 of \d{4}$/);
}

function nothingRan(finding) {
  expect(words("#findings"), finding);
  expect(words("#limits"), /No block was recorded/);
  expect(all("#source tr.fault").length, 1);
}

function markupStaysText() {
  expect(window.injected, undefined);
  expect(all("img, marquee").length, 0);
  expect(words("#title"), /<img src=x onerror=injected=1>/);
  expect(words("#subtitle"), "<marquee>");
  expect(words("#source"), /<\/script><script>injected = 1<\/script><!-- \{\{trace\}\}/);
}

// The page works the passes out from the addresses, and the simulator counts conflicts by itself.
function banksAgreeWithTheSimulator() {
  const accesses = options("#access");
  expect(accesses.length, 120);
  accesses.forEach((name, index) => {
    choose("#access", index);
    const fewest = /pairs/.test(name) ? 2 : /quads/.test(name) ? 4 : 1;
    expect(`${name}: ${passesDrawn() - fewest}`, `${name}: ${/(\d+) conflict/.exec(name)?.[1] ?? 0}`);
  });
}

function rightStage(source) {
  expect(words("#verdict"), /no error/);
  expect(words("#source"), source);
  expect(all("#tree .name").some(name => name.textContent.startsWith("_Z")), false);
  wander();
}

// Each shuffle doubles the distance, and each is a row.
function warpScan() {
  const rows = all("#tree g").filter(row => row.querySelector(".name")?.textContent === "shuffle");
  expect(rows.map(row => row.querySelectorAll(".value")[15].textContent), "1,2,4,8,16");
  expect(lastValues(), /^1 2 3 4 5 6 7 8 /);
}
