// Replays a block's events into what the page draws.
//
// A step is all that happens between two barriers. Each write makes a new version of its slot, with
// the reads that led to it. A row is an array's state; a step has more than one row of an array
// where one of its writes builds on another, so that every line of the tree runs downwards.

const MOST_LEVELS = 48, MANY_LANES = 8;

// The records, sorted into launches and their blocks.
function readLaunches() {
  const launches = [];
  for (const record of trace.records) {
    const blocks = launches.at(-1)?.blocks;
    if (record.type === "launch") launches.push({ ...record, blocks: [] });
    else if (record.type === "start") blocks.push({ number: record.block, launch: launches.at(-1), events: [] });
    else if (record.type !== "full") blocks.find(block => block.number === record.block).events.push(record);
  }
  for (const launch of launches) launch.blocks.sort((a, b) => a.number - b.number);
  return launches;
}

// `era` counts the gaps in the record so far: nothing is known of values from an earlier one.
function beginStep(run, era, after) {
  run.steps.push({ index: run.steps.length, era, after, rows: [], accesses: [], reads: [], faults: [] });
}

function rowFor(step, array, level) {
  level = Math.min(level, MOST_LEVELS);
  let row = step.rows.find(other => other.array === array && other.level === level);
  if (!row) {
    row = { step, array, level, versions: [] };
    step.rows.push(row);
    array.rows.push(row);
  }
  return row;
}

function latestVersion(step, array, slot) {
  const version = array.history.get(slot)?.at(-1);
  return version?.step.era === step.era ? version : undefined;
}

// The first level of this step that lies below the version.
const levelBelow = (step, version) => (version?.row.step === step ? version.row.level + 1 : 0);

function addVersion(step, row, slot, fields) {
  const version = { step, row, array: row.array, slot, sources: [], reads: [], ...fields };
  row.versions.push(version);
  if (version.isStray) return version;
  const history = row.array.history.get(slot) ?? [];
  if (history.length) history.at(-1).next = version;
  row.array.history.set(slot, history);
  history.push(version);
  return version;
}

// A read shows a value that no recorded write explains: input, another block's work, or nothing.
function discover(step, array, lane, slot, hex, old) {
  const last = array.rows.at(-1);
  const joinsLastRow = array.space !== "global" && !old && last?.step.era === step.era;
  return addVersion(step, joinsLastRow ? last : rowFor(step, array, levelBelow(step, old)), slot, {
    hex: lane.isStray || lane.isUnwritten ? undefined : hex,
    isStray: lane.isStray,
    isUnwritten: lane.isUnwritten,
  });
}

function replayRead(step, access, lane, { slot, hex }) {
  const array = access.target;
  let version = lane.isStray ? undefined : latestVersion(step, array, slot);
  const isKnown = access.action === "read" && !lane.isUnwritten;
  if (version?.isAtomic && isKnown) version.hex ??= hex;
  if (!version || (isKnown && version.hex !== hex))
    version = discover(step, array, lane, slot, access.action === "read" ? hex : undefined, version);
  const read = { step, access, thread: lane.thread, version };
  version.reads.push(read);
  step.reads.push(read);
  return read;
}

// Finds a write's sources, and the highest row that can show it. A thread's writes run downwards
// in its own order, though several to one array may share a row.
function planWrite(step, access, lane, item, thread) {
  const array = access.target, own = latestVersion(step, array, item.slot);
  const sources = takeSources(thread, step, access, item, own);
  const after = levelBelow(step, thread.last) - (thread.last?.array === array);
  const level = Math.max(1, after, levelBelow(step, own), ...sources.map(read => levelBelow(step, read.version)));
  return { lane, ...item, thread, sources, level };
}

function replayWrite(step, access, { lane, slot, hex, thread, sources }, level) {
  const array = access.target, isAtomic = access.action === "atomic";
  const row = rowFor(step, array, isAtomic ? level : Math.max(level, levelBelow(step, latestVersion(step, array, slot))));
  thread.last = addVersion(step, row, slot, {
    hex: isAtomic || lane.isUnwritten ? undefined : hex,
    isStray: lane.isStray, isUnwritten: lane.isUnwritten && !isAtomic, isAtomic,
    access, thread: lane.thread, sources,
  });
  return { step, access, thread: lane.thread, version: thread.last };
}

// Returns the reads or writes of its slots. A warp's writes share a row, unless two race for a slot.
function replayAccess(step, access, threadOf) {
  const items = lanesOf(access).flatMap(lane => slotsOf(access.target, access, lane).map(item => ({ lane, item })));
  const read = ({ lane, item }) => noteRead(threadOf(lane), replayRead(step, access, lane, item));
  const plan = ({ lane, item }) => planWrite(step, access, lane, item, threadOf(lane));
  access.isBroadcast = access.offsets.length >= MANY_LANES && new Set(access.offsets).size === 1;
  if (access.action === "read") return items.map(read);
  if (access.action === "atomic") items.forEach(read);
  const writes = items.map(plan), level = Math.max(...writes.map(write => write.level));
  return writes.map(write => replayWrite(step, access, write, level));
}

function replayStep(step, threads) {
  const threadOf = ({ thread: number }) => (threads[number] ??= { number, unused: [], writes: 0, writesLeft: 0 });
  for (const access of step.accesses)
    for (const lane of access.action === "read" ? [] : lanesOf(access))
      threadOf(lane).writesLeft += access.width / access.target.itemBytes;
  for (const access of step.accesses) access.touches = replayAccess(step, access, threadOf);
  step.rows.sort((a, b) => a.level - b.level);
}

// The read or write that a fault is about: the latest on its line of the item that it names.
function findCulprit(fault, accesses, launch) {
  const named = /\[(-?\d+)\]/.exec(fault.message ?? "");
  if (fault.type === "wrong")
    return accesses.at(-1)?.touches.find(touch => touch.version.slot === trace.wrong.index);
  for (const access of named ? accesses.filter(a => lineKey(a) === lineKey(fault)).reverse() : []) {
    const slot = (named[1] * access.width) / access.target.itemBytes;
    const touches = access.touches.filter(touch => touch.version.slot === slot);
    const isNamed = touch => fault.message.startsWith(`thread ${positionName(launch.threads, touch.thread)} `);
    if (touches.length) return touches.find(isNamed) ?? touches[0];
  }
}

function splitIntoSteps(run, events) {
  beginStep(run, 0);
  for (const event of events) {
    const step = run.steps.at(-1);
    if (event.type === "access") {
      step.accesses.push(event);
      run.accesses.push(event);
    } else if (event.type === "fault" || event.type === "wrong") {
      step.faults.push({ event, accessCount: run.accesses.length });
    } else {
      step.until = event;
      if (event.type !== "cut" && event.type !== "end") beginStep(run, step.era + (event.type === "gap"), event);
      if (event.type === "cut") run.isCapped = true;
    }
  }
  if (run.steps.at(-1).era > 0) run.isCapped = true;
}

function replay(block) {
  const run = { block, steps: [], accesses: [], isCapped: false };
  const hasResumed = (event, i) => event.type === "cut" && block.events.slice(i).some(e => e.type === "fault" || e.type === "wrong");
  const events = block.events.filter((event, i) => !hasResumed(event, i));
  splitIntoSteps(run, events.slice(0, events.findIndex(event => event.type === "cut") + 1 || undefined));
  run.arrays = findArrays(run.accesses);
  let threads = [];
  for (const step of run.steps) {
    if (step.after?.type === "gap") threads = [];
    replayStep(step, threads);
    for (const fault of step.faults)
      fault.culprit = findCulprit(fault.event, run.accesses.slice(0, fault.accessCount), block.launch);
    step.conflicts = sum(step.accesses, access => access.conflicts);
  }
  run.steps.flatMap(step => step.rows).forEach((row, order) => (row.order = order));
  for (const array of run.arrays) array.rows.sort((a, b) => a.order - b.order);
  return run;
}

// What a row shows in a slot that it did not write itself. A shuffle leaves nothing behind.
function carriedVersion(row, slot) {
  if (row.array.space === "shuffle") return undefined;
  const version = row.array.history.get(slot)?.findLast(other => other.row.order <= row.order);
  return version?.step.era === row.step.era ? version : undefined;
}

// The lowest of the rows that `allows` in which a version still stands.
function lastRowOf(version, allows) {
  if (version.isStray || version.array.space === "shuffle") return version.row;
  const end = version.next?.row.order ?? Infinity;
  return version.array.rows.findLast(row => row.order >= version.row.order && row.order < end && allows(row))
    ?? version.row;
}
