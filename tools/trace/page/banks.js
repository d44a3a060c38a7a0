// Draws one warp's access to shared memory over the 32 banks.
//
// A bank serves one word a pass, to any number of lanes. The hardware serves 128 bytes at a time,
// so a warp's 8-byte accesses go by halves, and its 16-byte ones by quarters.

const BANKS = 32, WORD = 4, PASS_HEIGHT = 17;

const sharedAccesses = step => step.accesses.filter(access => access.space === "shared");

// The words that are asked for, each as {bank, pass, lanes, isConflict}.
function wordsAskedFor(access) {
  const wordsEach = Math.ceil(access.width / WORD), words = [];
  const lanes = lanesOf(access).filter(lane => !lane.isStray);
  for (let group = 0; group < wordsEach; group++) {
    const firstPass = words.reduce((most, word) => Math.max(most, word.pass + 1), 0);
    const banks = range(0, BANKS).map(() => new Map());
    for (const lane of lanes.filter(({ lane }) => Math.floor((lane * wordsEach) / WARP) === group)) {
      for (const word of range(0, wordsEach).map(part => Math.floor(lane.offset / WORD) + part)) {
        const asked = banks[(word + access.bank) % BANKS];
        asked.set(word, [...(asked.get(word) ?? []), lane]);
      }
    }
    banks.forEach((asked, bank) => [...asked.values()].forEach((askers, turn) =>
      words.push({ bank, pass: firstPass + turn, lanes: askers, isConflict: turn > 0 })));
  }
  return words;
}

const accessName = access =>
  `warp ${access.warp} ${access.action === "atomic" ? "updates" : access.action + "s"} ${access.target.name}, ` +
  `${lineName(access)}${access.conflicts ? ` · ${counted(access.conflicts, "conflict")}` : ""}`;

const itemAskedFor = (access, lane) => `${access.target.name}[${Math.floor(lane.offset / access.width)}]`;

function banksStory(access, words, passes) {
  const clash = words.find(word => word.isConflict);
  if (!clash) return `No conflict: ${counted(passes, "pass", "passes")}. Each box is a word, marked with the lane that asks for it.`;
  const first = words.find(word => word.bank === clash.bank && word.pass === clash.pass - 1);
  const [a, b] = [first.lanes[0], clash.lanes[0]];
  return `${passes} passes where ${passes - access.conflicts} would do. Lane ${a.lane} wants ${itemAskedFor(access, a)} ` +
    `and lane ${b.lane} wants ${itemAskedFor(access, b)}, both in bank ${clash.bank}.`;
}

const worstAccess = accesses => largest(accesses, access => access.conflicts - (access.stray === access.lanes));

function prepareBanks({ accesses }) {
  const conflicts = sum(accesses, access => access.conflicts);
  byId("worst").hidden = !conflicts;
  byId("worst").textContent = `${counted(conflicts, "conflict")}: show the worst`;
}

function drawBanks(view) {
  const accesses = sharedAccesses(view.step), { access } = view, panel = byId("banks");
  setOptions(byId("access"), accesses.map(accessName), accesses.indexOf(access));
  byId("access").hidden = !access;
  byId("banks-story").textContent = "This step does not touch shared memory.";
  panel.replaceChildren();
  // As tall as the step's worst access needs, so that it keeps still while one goes through the list.
  const mostPasses = Math.max(1, ...accesses.map(other => other.conflicts + Math.ceil(other.width / WORD)));
  panel.style.height = `${26 + mostPasses * PASS_HEIGHT}px`;
  if (!access) return;

  const words = wordsAskedFor(access), passes = Math.max(0, ...words.map(word => word.pass + 1));
  const left = 54, top = 20, width = panel.clientWidth, pitch = (width - left - 8) / BANKS;
  const x = bank => left + (bank + 0.5) * pitch, y = pass => top + pass * PASS_HEIGHT;
  const box = (bank, pass, count) =>
    ({ x: x(bank) - pitch / 2 + 1, y: y(pass), width: pitch - 2, height: count * PASS_HEIGHT - 2, rx: 3 });
  byId("banks-story").textContent = passes ? banksStory(access, words, passes) : "It lies outside the array.";
  panel.append(svg("svg", { width, height: y(Math.max(passes, 1)) + 6 },
    label("index name", left - 5, top - 5, "bank"),
    range(0, BANKS).flatMap(bank => [
      svg("rect", { class: "bank", ...box(bank, 0, Math.max(passes, 1)) }),
      label("index", x(bank), top - 5, bank),
    ]),
    range(0, passes).map(pass => label("index name", left - 5, y(pass) + 11, `pass ${pass + 1}`)),
    words.flatMap(({ bank, pass, lanes, isConflict }) => [
      svg("rect", { class: `chip ${access.action} ${isConflict ? "conflict" : ""}`, ...box(bank, pass, 1) },
          svg("title", {}, lanes.map(lane => `lane ${lane.lane}: ${itemAskedFor(access, lane)}`).join("\n"))),
      label("chip-label", x(bank), y(pass) + 11, lanes.length > 1 ? `${lanes[0].lane}+` : lanes[0].lane),
    ])));
}
