// The page's state and its controls. Every change goes through show().

const MOST_MARKS = 150, FEW_ITEMS = 48;

const launches = readLaunches();
const findings = drawFindings(launches);

// `centre` is the column in the middle of the drawing, and `selected` a version of a slot.
const view = { run: undefined, step: undefined, access: undefined, selected: undefined,
               isWhole: false, centre: 0, format: "auto" };

const faultsOf = step => step.faults.filter(fault => fault.event.finding);
const isFaulty = block => block.events.some(event => event.finding && event.type !== "access");
const threadName = thread => `thread ${positionName(view.run.block.launch.threads, thread)}`;

function drawChoices({ block }) {
  const { launch } = block, flag = faulty => (faulty ? " ⚠" : "");
  setOptions(byId("launch"), launches.map(({ index, kernel, grid, threads, blocks }) =>
    `${index + 1}: ${kernel}<<<${tuple(grid, grid)}, ${tuple(threads, threads)}>>>${flag(blocks.some(isFaulty))}`),
    launches.indexOf(launch));
  setOptions(byId("block"), launch.blocks.map(other => positionName(launch.grid, other.number) + flag(isFaulty(other))),
             launch.blocks.indexOf(block));
}

function drawLimits({ block: { launch }, isCapped }) {
  byId("limits").textContent = [
    launch.blocks.length < volume(launch.grid) &&
      `This page holds ${launch.blocks.length} of this launch's ${figure(volume(launch.grid))} blocks; --block N traces another.`,
    trace.records.some(record => record.type === "full") &&
      "The trace is capped: later launches are left out, but for their faults; --launch N traces one.",
    isCapped && "This block's trace is capped: it holds the start, and what comes just before a fault.",
  ].filter(Boolean).join(" ");
}

function drawMarks({ steps }) {
  const marks = steps.map(step => {
    const kind = faultsOf(step).length ? "fault" : step.conflicts ? "conflict" : "";
    const style = `left: ${(100 * step.index) / Math.max(1, steps.length - 1)}%`;
    return (kind || steps.length <= MOST_MARKS) && html("i", { class: kind, style });
  });
  byId("marks").replaceChildren(...marks.filter(Boolean));
  byId("step").max = steps.length - 1;
}

function stepStory(step) {
  const lines = [...countLines(step.accesses).values()];
  const threads = new Set(step.accesses.flatMap(access => lanesOf(access).map(lane => lane.thread)));
  const counts = [["reads", "read"], ["writes", "write"], ["shuffles", "shuffle"], ["conflicts", "bank conflict"]]
    .map(([column, noun]) => [sum(lines, line => line[column]), noun])
    .filter(([count]) => count).map(([count, noun]) => counted(count, noun));
  const ending = step.until?.type === "barrier" ? `Then the barrier at ${lineName(step.until)}.`
    : step.until?.type === "end" ? "Then the block ends."
    : step.until ? "What follows is not recorded." : "The run stops here.";
  return `${counts.length ? `${counted(threads.size, "thread")}: ${counts.join(", ")}` : "No accesses"}. ${ending}`;
}

const itemOf = version =>
  html("b", {}, `${version.array.name}[${version.slot}]${version.hex ? ` = ${shownValue(version, view.format)}` : ""}`);

function someOf(list, describe) {
  const shown = list.slice(0, 4).flatMap((item, i) => [i > 0 ? ", " : "", describe(item)]);
  return [...shown, list.length > 4 ? ` and ${list.length - 4} more` : ""];
}

function describeVersion(version) {
  if (!version)
    return ["A line joins a slot that a thread read to the slot that it then wrote; t3 is thread 3. ",
            "Step with ← and →. Click a value to see where it came from."];
  const readers = [...new Set(version.reads.map(read => read.thread))];
  return [
    itemOf(version), version.isStray || version.isUnwritten ? "" : ".",
    version.isStray ? ` lies outside the array, which has ${counted(version.array.length, "item")}.` : "",
    version.isUnwritten ? " holds no value that was ever written." : "",
    !version.hex && !version.isStray && !version.isUnwritten ? " The values that atomics handle are not recorded." : "",
    ...(version.access
      ? [` Written by ${threadName(version.thread)} at ${lineName(version.access)} in step ${version.step.index + 1}`,
         version.sources.length ? ", after reading " : "", ...someOf(version.sources, read => itemOf(read.version)), "."]
      : [version.hex ? " No recorded write of this block put it there." : ""]),
    ...(readers.length ? [" Read by ", ...someOf(readers, threadName), "."] : []),
  ];
}

function drawZoom(frame) {
  byId("zoom").hidden = frame.total <= frame.fitting;
  byId("zoom").textContent = frame.isDense ? "Show values" : "Show whole array";
  byId("pan").hidden = frame.count === frame.total;
  const half = frame.count >> 1;
  Object.assign(byId("pan"), { min: frame.least + half, max: frame.least + frame.total - frame.count + half });
  byId("pan").value = frame.first + half;
}

function show(changes) {
  if (changes.step && changes.step !== view.step)
    view.access = worstAccess(sharedAccesses(changes.step));
  const { run, step } = Object.assign(view, changes);
  byId("position").textContent = `Step ${step.index + 1} of ${run.steps.length}`;
  byId("story").textContent = stepStory(step);
  byId("step").value = step.index;
  byId("back").disabled = step.index === 0;
  byId("forward").disabled = step.index === run.steps.length - 1;
  byId("inspector").replaceChildren(...describeVersion(view.selected));
  drawZoom(drawTree(view));
  drawBanks(view);
  markSource({
    fault: faultsOf(step).map(({ event, culprit }) => (event.line ? event : culprit?.access ?? {})),
    active: [view.access, ...step.accesses].filter(Boolean),
    barrier: step.until?.type === "barrier" ? [step.until] : [],
  });
}

const goToStep = index => show({ step: view.run.steps[clamp(index, 0, view.run.steps.length - 1)] });

// A block with many items opens on the whole array, and one with few on their values.
function openBlock(block) {
  const run = (block.run ??= replay(block));
  drawChoices(run);
  drawLimits(run);
  drawMarks(run);
  drawSource(run);
  prepareBanks(run);
  const globals = run.arrays.filter(array => array.space === "global");
  const isWhole = (globals.length ? globals : run.arrays).some(array => array.touched.size > FEW_ITEMS);
  show({ run, step: run.steps[0], selected: undefined, isWhole, centre: 0 });
}

function goToAccess(access) {
  show({ step: view.run.steps.find(step => step.accesses.includes(access)) ?? view.step, access });
}

function goToFinding({ place: { block, event } }) {
  openBlock(block);
  const faultIn = step => step.faults.find(fault => fault.event === event);
  const step = view.run.steps.find(faultIn) ?? view.step, culprit = faultIn(step)?.culprit;
  if (event.type === "access") goToAccess(event);
  else if (!culprit) show({ step });
  else show({ step, isWhole: false, centre: columnOf(culprit.version),
              selected: event.type === "wrong" ? culprit.version : undefined });
}

function onKey(event) {
  const { index } = view.step;
  const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: Infinity }[event.key];
  if (event.key === "Escape") show({ selected: undefined });
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey || event.target.id === "pan") return;
  event.preventDefault();
  goToStep(wanted);
}

function connectControls() {
  const on = (id, type, act) => byId(id).addEventListener(type, () => act(byId(id).value));
  on("launch", "change", index => openBlock(launches[index].blocks[0]));
  on("block", "change", index => openBlock(view.run.block.launch.blocks[index]));
  on("back", "click", () => goToStep(view.step.index - 1));
  on("forward", "click", () => goToStep(view.step.index + 1));
  on("step", "input", index => goToStep(Number(index)));
  on("zoom", "click", () => show({ isWhole: !view.isWhole }));
  on("pan", "input", centre => show({ centre: Number(centre) }));
  on("format", "change", format => show({ format }));
  on("access", "change", index => show({ access: sharedAccesses(view.step)[index] }));
  on("worst", "click", () => goToAccess(worstAccess(view.run.accesses)));
  addEventListener("keydown", onKey);
  addEventListener("resize", () => show({}));
}

function showNothingRan() {
  for (const id of ["choices", "stepper", "tree-panel", "banks-panel"]) byId(id).hidden = true;
  document.querySelector("main").className = "empty";
  byId("limits").textContent = "No block was recorded, so there are no steps to show.";
  drawSource();
}

function start() {
  const theme = document.documentElement.classList;
  theme.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  byId("theme").addEventListener("click", () => theme.toggle("dark"));
  document.title = `${trace.title} · scanlab trace`;
  byId("title").textContent = trace.title;
  byId("subtitle").textContent = trace.subtitle;
  byId("verdict").textContent = { passed: "no error on this run", failed: "failed" }[trace.verdict] ?? "could not judge";
  byId("verdict").className = trace.verdict;

  const [first] = findings;
  if (!launches.length) showNothingRan();
  else connectControls();
  if (first?.place) return goToFinding(first);
  if (launches.length) openBlock(launches[0].blocks[0]);
  if (launches.length && first) goToStep(Infinity);
  if (first?.line > 0) markSource({ fault: [first] });
}

start();
