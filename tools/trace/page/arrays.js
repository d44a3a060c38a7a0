// The arrays that a block touches, and which column of the drawing each of their slots gets.

const WARP = 32, STRAY_COLUMNS = 4;

// The lanes that took part in an access.
function lanesOf(access) {
  const lanes = [], digits = 2 * access.width;
  for (let lane = 0; lane < WARP; lane++) {
    if (!((access.lanes >>> lane) & 1)) continue;
    lanes.push({
      lane,
      thread: access.warp * WARP + lane,
      offset: access.offsets[lanes.length],
      hex: access.data.substr(lanes.length * digits, digits),
      isStray: Boolean((access.stray >>> lane) & 1),
      isUnwritten: Boolean((access.unwritten >>> lane) & 1),
    });
  }
  return lanes;
}

// The slots that one lane touches: several, if the access is wider than the array's items.
function slotsOf(array, access, lane) {
  const first = Math.floor(lane.offset / array.itemBytes), digits = 2 * array.itemBytes;
  return Array.from({ length: access.width / array.itemBytes }, (_, part) => ({
    slot: first + part,
    hex: lane.hex.substr(part * digits, digits),
  }));
}

const ascending = set => [...set].sort((a, b) => a - b);
const range = (first, end) => Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);

// All of a shared array is drawn. Of a global one, the stretch that the block touches starts in
// column 0, so that a tile lies under its input; if that stretch is mostly gaps, they are left out.
function slotsInView(array, touched) {
  if (array.space !== "global") return range(0, array.length);
  if (!touched.length) return [];
  const first = touched[0] - (touched[0] % WARP), end = touched.at(-1) + 1;
  return end - first > 4 * (touched.length + 1) ? touched : range(first, end);
}

// Stray slots stand just outside the array. Far ones share the outermost column.
function assignColumns(array) {
  const touched = ascending(array.touched);
  const below = touched.filter(slot => slot < 0), above = touched.filter(slot => slot >= array.length);
  const before = below.slice(-STRAY_COLUMNS);
  const inside = slotsInView(array, touched.filter(slot => slot >= 0 && slot < array.length));
  array.slots = [...before, ...inside, ...above.slice(0, STRAY_COLUMNS)];
  array.firstColumn = -before.length;
  array.endColumn = array.firstColumn + array.slots.length;
  const columns = new Map(array.slots.map((slot, i) => [slot, array.firstColumn + i]));
  array.columnOf = slot => columns.get(slot) ?? (slot < 0 ? array.firstColumn : array.endColumn - 1);
  array.slotAt = column => array.slots[column - array.firstColumn];
}

// Gives each access its array as `target`. An item is as wide as the narrowest access.
function findArrays(accesses) {
  const arrays = new Map();
  for (const access of accesses) {
    const key = `${access.space} ${access.address} ${access.array}`;
    if (!arrays.has(key))
      arrays.set(key, {
        name: access.array ?? "array", space: access.space, itemBytes: 8, isFloat: false,
        touched: new Set(), history: new Map(), rows: [],
      });
    const array = (access.target = arrays.get(key));
    array.itemBytes = Math.min(array.itemBytes, access.width > 8 ? 4 : access.width);
    array.length = Math.floor(access.bytes / array.itemBytes);
    array.isFloat ||= access.float;
  }
  for (const access of accesses)
    for (const lane of lanesOf(access))
      for (const { slot } of slotsOf(access.target, access, lane)) access.target.touched.add(slot);
  arrays.forEach(assignColumns);
  return [...arrays.values()];
}
