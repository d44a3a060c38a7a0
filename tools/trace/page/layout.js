// Decides where the tree's rows and columns go.

const RIGHT = 22, MOST_NAME = 16, ROWS_AROUND = 45, MOST_VALUE_WIDTH = 110, FEW_COLUMNS = 128, WIDE_SLOT = 12;

const shownValue = (version, format) =>
  version.hex ? valueName(version.hex, version.array, format) : version.isUnwritten ? "?" : "…";
const shortName = ({ name }) => (name.length > MOST_NAME ? `${name.slice(0, MOST_NAME - 1)}…` : name);

// Cells are as wide as the longest value needs.
function valueWidth(array, format) {
  const values = array.rows.flatMap(row => row.versions);
  const longest = [...new Map(values.map(version => [version.hex, version])).values()]
    .reduce((most, version) => Math.max(most, shownValue(version, format).length), 3);
  return Math.min(7.3 * longest + 11, MOST_VALUE_WIDTH);
}

// `count` columns from `first` on, each `pitch` wide. Dense ones have no room for values.
const scale = (left, first, count, pitch, isDense) => ({
  left, first, count, pitch, isDense,
  height: isDense ? 9 : 20, spacing: isDense ? 21 : 27,
  x: column => left + (column - first + 0.5) * pitch,
  shows: column => column >= first && column < first + count,
});

// Which columns are in view. All arrays share them, unless a long one is shown whole: then a short
// one keeps its values or gets wide slots, and a shuffle's threads spread out under their items.
function frameFor(view, width) {
  const { run, format } = view;
  const widthIn = array => ((array.widths ??= {})[format] ??= valueWidth(array, format));
  const least = Math.min(0, ...run.arrays.map(array => array.firstColumn));
  const total = Math.max(1, ...run.arrays.map(array => array.endColumn)) - least;
  const left = 44 + 6.7 * Math.max(9, ...run.arrays.map(array => shortName(array).length));
  const room = width - left - RIGHT, needed = Math.max(30, ...run.arrays.map(widthIn));
  const fitting = Math.max(1, Math.floor(room / needed));
  const isDense = total > fitting && view.isWhole, count = isDense ? total : Math.min(total, fitting);
  const first = clamp(view.centre - (count >> 1), least, least + total - count);
  const shared = scale(left, first, count, Math.min(room / count, Math.max(needed, 58)), isDense);
  const scaleOf = array => {
    const columns = array.slots.length;
    if (isDense && columns * widthIn(array) <= room) return scale(left, array.firstColumn, columns, widthIn(array), false);
    if (isDense && columns <= FEW_COLUMNS && array.space !== "shuffle")
      return scale(left, array.firstColumn, columns, Math.min(room / columns, WIDE_SLOT), true);
    return isDense && array.space === "shuffle" ? scale(left, 0, columns, room / columns, true) : shared;
  };
  const scales = new Map(run.arrays.map(array => [array, scaleOf(array)]));
  return { ...shared, width, least, total, fitting, of: ({ array }) => scales.get(array) };
}

// The steps around the current one: a long run has too many to draw at once.
function stepsInView({ run, step }) {
  const reach = direction => {
    let index = step.index;
    for (let rows = 0; rows < ROWS_AROUND && run.steps[index + direction]; index += direction)
      rows += run.steps[index + direction].rows.length || 1;
    return index;
  };
  return run.steps.slice(reach(-1), reach(1) + 1);
}

// Gives each step its band and each row its height. A row gets indices where they change.
function layOut(steps, frame) {
  const tops = new Map(), rulers = new Set();
  let y = 0, ruled;
  const bands = steps.map(step => {
    const top = y;
    for (const row of step.rows) {
      const indices = `${row.array.slotAt(0)} ${row.array.slots.at(-1)}`;
      if (indices !== ruled) rulers.add(row);
      ruled = indices;
      y += frame.of(row).spacing - 7 + (rulers.has(row) && y > 0 ? 8 : 0);
      tops.set(row, y);
      y += frame.of(row).height + 7;
    }
    if (!step.rows.length) y += 22;
    return { step, top, bottom: y };
  });
  return { tops, rulers, bands, height: y + 8 };
}
