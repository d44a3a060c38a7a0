// Works out which of a thread's reads a write came from.
//
// Registers are not recorded, so this is inferred. A write after one or two reads comes from them.
// After more, the values must bear it out, as a copy or a sum; otherwise no line is drawn.

const FEW_SOURCES = 3, MOST_UNUSED = 48, MOST_RECENT = 12;

function numberIn(hex, isFloat) {
  if (isFloat && hex.length >= 8) return floatIn(hex);
  return parseInt(hex.slice(0, 8).match(/../g).reverse().join(""), 16);
}

function addsUp(reads, hex, array) {
  if (!reads.length || reads.some(read => !read.version.hex)) return false;
  const isFloat = array.isFloat || reads.some(read => read.version.array.isFloat);
  const total = sum(reads, read => numberIn(read.version.hex, isFloat)), value = numberIn(hex, isFloat);
  return isFloat ? Math.abs(total - value) <= 1e-5 * Math.abs(value)
                 : total % 2 ** Math.min(32, 4 * hex.length) === value;
}

// A thread that goes on to write more may be moving its values one by one. Adding to a slot that
// holds 0 only looks like that.
function findCopy(thread, array, { slot, hex }, own) {
  const isUpdate = own && thread.unused.at(-1)?.version === own && addsUp(thread.unused.slice(-2), hex, array);
  if (thread.writesLeft === 0 || array.space === "shuffle" || isUpdate) return undefined;
  const copies = thread.unused.filter(read => read.version.hex === hex && !read.access.isBroadcast);
  const inLine = ({ version }) =>
    version.array !== array && version.array.columnOf(version.slot) === array.columnOf(slot);
  return copies.find(inLine) ?? copies.at(-1);
}

// What the thread still holds of the slot: a value that it has read, or sent in the last shuffle.
function heldValue(thread, step, access, own) {
  if (!own) return undefined;
  if (access.space !== "shuffle") return own.reads.findLast(read => read.thread === thread.number && read.step === step);
  return lineKey(own.access ?? {}) === lineKey(access) && own.step === step ? { version: own } : undefined;
}

// Sets of reads that may have made the value, likeliest first.
function* guesses(thread, near, fresh, sent) {
  yield near;
  yield fresh;
  for (const array of new Set(fresh.map(read => read.version.array)))
    yield fresh.filter(read => read.version.array === array);
  const recent = [...sent, ...thread.unused.slice(-MOST_RECENT)].reverse();
  for (const read of recent) yield [read];
  for (const [i, read] of recent.entries()) for (const other of recent.slice(i + 1)) yield [other, read];
}

function chooseSources(thread, step, access, { hex }, own) {
  const fresh = thread.unused.filter(read => read.writesBefore === thread.writes);
  // An atomic's value is not recorded, so nothing but its line ties it to a read.
  if (access.action === "atomic") return fresh.filter(read => lineKey(read.access) === lineKey(access)).slice(-FEW_SOURCES);
  const held = heldValue(thread, step, access, own);
  const isHeldUsed = held && fresh.length > 0 && !fresh.some(read => read.version === own) &&
    (addsUp([...fresh, held], hex, access.target) || !addsUp(fresh, hex, access.target));
  if (isHeldUsed) fresh.push(held);
  const near = fresh.filter(read => !read.access?.isBroadcast);
  // Any zero explains any other.
  const isLive = read => read.step === step || access.space !== "shuffle";
  if (/^0+$/.test(hex) && !near.some(isLive)) return [];
  const isPlain = near.length > 0 && near.length === fresh.length && fresh.length <= 2;
  if (isPlain && access.space !== "shuffle" && !fresh.some(read => read.version.array.space === "shuffle")) return fresh;

  // What was never written, or lies outside its array, is what the reader has come to see.
  const faulty = fresh.filter(read => !read.version.hex).slice(-FEW_SOURCES);
  const sent = access.space === "shuffle" && own ? [{ version: own }] : [];
  for (const guess of guesses(thread, near, fresh, sent))
    if (addsUp(guess, hex, access.target)) return [...faulty, ...guess];
  return near.length > 0 && fresh.length <= FEW_SOURCES ? fresh : faulty;
}

// `own` is what the slot held before. The reads that are returned count as used.
function takeSources(thread, step, access, item, own) {
  thread.writesLeft--;
  const copy = access.action !== "atomic" && findCopy(thread, access.target, item, own);
  const sources = copy ? [copy] : chooseSources(thread, step, access, item, own);
  thread.unused = thread.unused.filter(read => !sources.includes(read));
  if (!copy && access.action !== "atomic") thread.writes++;
  return sources;
}

function noteRead(thread, read) {
  read.writesBefore = thread.writes;
  if (thread.unused.push(read) > MOST_UNUSED) thread.unused.shift();
  return read;
}
