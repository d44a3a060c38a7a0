// Draws memory: a row for each state of an array, and lines from what a thread read to what it wrote.

const LEFT = 96, RIGHT = 22, ROWS_AROUND = 45, MOST_VALUE_WIDTH = 110;

const shownValue = (version, format) =>
  version.hex ? valueName(version.hex, version.array, format) : version.isAtomic ? "…" : "?";

// Cells are as wide as the longest value needs.
function valueWidth(run, format) {
  const values = run.steps.flatMap(step => step.rows).flatMap(row => row.versions);
  const longest = [...new Map(values.map(version => [version.hex, version])).values()]
    .reduce((most, version) => Math.max(most, shownValue(version, format).length), 3);
  return Math.min(7.3 * longest + 11, MOST_VALUE_WIDTH);
}

// Which columns are in view, and how large. Without room for values, the whole array is drawn.
function frameFor(view, width) {
  const { run } = view;
  const least = Math.min(0, ...run.arrays.map(array => array.firstColumn));
  const total = Math.max(1, ...run.arrays.map(array => array.endColumn)) - least;
  const room = width - LEFT - RIGHT, needed = (run.widths[view.format] ??= valueWidth(run, view.format));
  const fitting = Math.max(1, Math.floor(room / needed));
  const isDense = total > fitting && view.isWhole, count = isDense ? total : Math.min(total, fitting);
  const first = clamp(view.centre - (count >> 1), least, least + total - count);
  const pitch = Math.min(room / count, Math.max(needed, 58));
  return {
    width, least, total, fitting, count, first, pitch, isDense,
    height: isDense ? 9 : 20, spacing: isDense ? 19 : 24,
    x: column => LEFT + (column - first + 0.5) * pitch,
    shows: column => column >= first && column < first + count,
  };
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
      y += frame.spacing - 7 + (rulers.has(row) && y > 0 ? 8 : 0);
      tops.set(row, y);
      y += frame.height + 7;
    }
    if (!step.rows.length) y += 22;
    return { step, top, bottom: y };
  });
  return { tops, rulers, bands, height: y + 8 };
}

const placeKey = (row, column) => `${row.order} ${column}`;
const columnOf = version => version.array.columnOf(version.slot);

// Where a read or a write shows: a value from an earlier step is read from the row above this one.
function placeOf(touch) {
  const { version, step } = touch;
  const isWrite = touch.access.action !== "read" && version.access === touch.access;
  const row = isWrite ? version.row : lastRowOf(version, other => other.step.index < step.index);
  return placeKey(row, columnOf(version));
}

// The versions from which one was made, itself included.
function originsOf(version) {
  const origins = new Set(version ? [version] : []);
  for (const origin of origins) for (const read of origin.sources) origins.add(read.version);
  return origins;
}

function gatherMarks(view) {
  const readers = new Map(), culprits = new Map();
  for (const read of view.step.reads) {
    const key = placeOf(read);
    readers.set(key, (readers.get(key) ?? new Set()).add(read.thread));
  }
  for (const step of view.run.steps.slice(0, view.step.index + 1))
    for (const { event, culprit } of step.faults) if (event.finding && culprit) culprits.set(placeOf(culprit), culprit);
  return { readers, culprits, origins: originsOf(view.selected) };
}

function cellKind(view, marks, row, column, version) {
  const key = placeKey(row, column), kinds = [];
  if (version?.row === row && version.access) kinds.push(row.step === view.step ? "written" : "past");
  if (version?.isUnwritten || (!version && row.array.space === "shared" && !row.step.era)) kinds.push("unwritten");
  if (marks.readers.has(key) && kinds[0] !== "written") kinds.push("read");
  if (version?.isStray) kinds.push("stray");
  if (marks.culprits.has(key)) kinds.push("fault");
  return kinds.join(" ");
}

// The row's cells in view, as {column, version}. What a later step discovers is not shown yet.
function cellsOf(view, frame, row) {
  const own = new Map();
  for (const version of row.versions)
    if (version.step === row.step || version.step.index <= view.step.index) own.set(columnOf(version), version);
  const { array } = row, cells = [];
  const end = Math.min(array.endColumn, frame.first + frame.count);
  for (let column = Math.max(array.firstColumn, frame.first); column < end; column++) {
    const slot = array.slotAt(column), version = own.get(column) ?? carriedVersion(row, slot);
    if (version || (slot >= 0 && slot < array.length)) cells.push({ column, version });
  }
  return cells;
}

function threadLabels(view, marks, row, { column, version }, x, y, height) {
  const key = placeKey(row, column), readers = [...(marks.readers.get(key) ?? [])];
  const culprit = marks.culprits.get(key), isFaultyRead = culprit?.access.action === "read";
  const reader = isFaultyRead && culprit.step === view.step ? culprit.thread : readers[0];
  return [
    version?.row === row && version.access && row.step === view.step &&
      label(`thread ${culprit ? "fault" : ""}`, x + 4, y - 3, `t${version.thread}`),
    readers.length > 0 &&
      label(`thread read ${isFaultyRead ? "fault" : ""}`, x + 4, y + height + 9,
            `t${reader}${readers.length > 1 ? "+" : ""}`),
  ];
}

function drawValues(view, frame, marks, row, y) {
  return cellsOf(view, frame, row).flatMap(cell => {
    const { column, version } = cell, x = frame.x(column), kind = cellKind(view, marks, row, column, version);
    const box = { x: x - frame.pitch / 2 + 1.5, y, width: frame.pitch - 3, height: frame.height, rx: 4 };
    const name = `${row.array.name}[${version?.slot ?? row.array.slotAt(column)}]`;
    const isOrigin = version?.row === row && marks.origins.has(version);
    return [
      svg("rect", { ...box, class: `cell ${kind}`, click: () => show({ selected: version }) }, svg("title", {}, name)),
      isOrigin && svg("rect", { ...box, class: "outline" }),
      version && label(version.row === row ? "value" : "value kept", x, y + 14,
                       version.isStray ? `[${version.slot}]`.slice(0, 8) : shownValue(version, view.format).slice(0, 14)),
      ...threadLabels(view, marks, row, cell, x, y, frame.height),
    ];
  });
}

// Too many cells for an element each: one path for each kind. A click zooms in.
function drawStrip(view, frame, marks, row, y) {
  const paths = new Map([["", ""]]), width = Math.max(frame.pitch * 0.85, 1.2);
  for (const { column, version } of cellsOf(view, frame, row)) {
    const kind = cellKind(view, marks, row, column, version).replace("unwritten", "").trim();
    const box = `M${(frame.x(column) - width / 2).toFixed(1)} ${y}h${width}v${frame.height}h${-width}z`;
    paths.set(kind, (paths.get(kind) ?? "") + box);
  }
  const click = event => {
    const x = event.clientX - event.target.ownerSVGElement.getBoundingClientRect().left;
    show({ isWhole: false, centre: frame.first + Math.floor((x - LEFT) / frame.pitch) });
  };
  return [...paths].sort(([a], [b]) => a.includes("fault") - b.includes("fault"))
    .map(([kind, d]) => svg("path", { class: `cell narrow ${kind}`, d, click }));
}

function drawRuler(frame, row, y) {
  const room = 6 * String(row.array.slots.at(-1)).length + (frame.isDense ? 24 : 4);
  const every = 2 ** Math.max(0, Math.ceil(Math.log2(room / frame.pitch)));
  return range(Math.max(frame.first, 0), frame.first + frame.count)
    .filter(column => column % every === 0 && row.array.slotAt(column) < row.array.length)
    .map(column => label("index ruler", frame.x(column) - (frame.isDense ? 0 : frame.pitch / 2 - 3), y - 3,
                         row.array.slotAt(column)));
}

function drawEdges(view, frame, marks, layout, row) {
  const paths = new Map(), culprits = new Set(marks.culprits.values()), sourceRows = new Map();
  for (const version of row.versions) {
    for (const read of version.sources) {
      const source = read.version, [from, to] = [columnOf(source), columnOf(version)];
      if (!frame.shows(from) && !frame.shows(to)) continue;
      if (!sourceRows.has(source)) sourceRows.set(source, lastRowOf(source, other => other.order < row.order));
      const top = (layout.tops.get(sourceRows.get(source)) ?? -frame.height) + frame.height;
      const bottom = layout.tops.get(row), bend = Math.min(frame.spacing, bottom - top) / 2;
      if (bottom <= top) continue;
      const kind = culprits.has(read) ? "fault" : marks.origins.has(version) ? "origin" : row.step === view.step ? "now" : "";
      const [x0, x1] = [from, to].map(column => frame.x(column).toFixed(1));
      paths.set(kind, `${paths.get(kind) ?? ""}M${x0} ${top}C${x0} ${top + bend} ${x1} ${bottom - bend} ${x1} ${bottom}`);
    }
  }
  return [...paths].map(([kind, d]) => svg("path", { class: `edge ${kind}`, d, "clip-path": "url(#columns)" }));
}

function drawBand(view, frame, { step, top, bottom }) {
  const note = step.after?.type === "gap" ? "after a gap" : step.accesses.length ? "reads only" : "no accesses";
  return [
    svg("rect", { class: `band ${step === view.step ? "now" : ""}`, y: top, width: frame.width,
                  height: bottom - top, click: () => show({ step }) }),
    step.after && svg("line", { class: "barrier-line", x2: frame.width, y1: top, y2: top }),
    label("step-number", 10, top + 15, step.after?.type === "gap" ? `⋮ ${step.index + 1}` : step.index + 1),
    !step.rows.length && label("index name", LEFT - 8, top + 15, note),
  ];
}

function drawTree(view) {
  const panel = byId("tree"), frame = frameFor(view, panel.clientWidth);
  const layout = layOut(stepsInView(view), frame), marks = gatherMarks(view);
  const layer = draw => [...layout.tops].map(([row, y]) =>
    svg("g", { class: row.step.index > view.step.index ? "future" : "" }, draw(row, y)));
  panel.replaceChildren(svg("svg", { width: frame.width, height: layout.height, class: frame.isDense ? "dense" : "" },
    svg("clipPath", { id: "columns" }, svg("rect", { x: LEFT - 2, width: frame.width - LEFT, height: layout.height })),
    layout.bands.flatMap(band => drawBand(view, frame, band)),
    layer(row => drawEdges(view, frame, marks, layout, row)),
    layer((row, y) => [
      label("name", LEFT - 8, y + frame.height / 2 + 4, row.array.name.replace(/^(.{9})..+/, "$1…")),
      ...(layout.rulers.has(row) ? drawRuler(frame, row, y) : []),
      ...(frame.isDense ? drawStrip : drawValues)(view, frame, marks, row, y),
    ])));
  const band = layout.bands.find(({ step }) => step === view.step);
  if (panel.shownStep !== view.step) reveal(panel, Math.max(0, band.top - 50), band.bottom + 10);
  panel.shownStep = view.step;
  return frame;
}
