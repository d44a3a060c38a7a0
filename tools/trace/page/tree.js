// Draws memory: a row for each state of an array, and lines from what a thread read to what it wrote.

const FAR_ROWS = 4;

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
function cellsOf(view, scale, row) {
  const own = new Map();
  for (const version of row.versions)
    if (version.step === row.step || version.step.index <= view.step.index) own.set(columnOf(version), version);
  const { array } = row, cells = [];
  const end = Math.min(array.endColumn, scale.first + scale.count);
  for (let column = Math.max(array.firstColumn, scale.first); column < end; column++) {
    const slot = array.slotAt(column), version = own.get(column) ?? carriedVersion(row, slot);
    if (version || (slot >= 0 && slot < array.length)) cells.push({ column, version });
  }
  return cells;
}

function threadLabels(view, marks, row, { column, version }, x, y, height) {
  const key = placeKey(row, column), readers = [...(marks.readers.get(key) ?? [])];
  const culprit = marks.culprits.get(key), isFaultyRead = culprit?.access.action === "read";
  if (row.array.space === "shuffle" && !culprit) return [];  // a column is a thread
  const reader = isFaultyRead && culprit.step === view.step ? culprit.thread : readers[0];
  return [
    version?.row === row && version.access && row.step === view.step &&
      label(`thread ${culprit ? "fault" : ""}`, x + 4, y - 3, `t${version.thread}`),
    readers.length > 0 &&
      label(`thread read ${isFaultyRead ? "fault" : ""}`, x + 4, y + height + 9,
            `t${reader}${readers.length > 1 ? "+" : ""}`),
  ];
}

function drawValues(view, scale, marks, row, y) {
  return cellsOf(view, scale, row).flatMap(cell => {
    const { column, version } = cell, x = scale.x(column), kind = cellKind(view, marks, row, column, version);
    const box = { x: x - scale.pitch / 2 + 1.5, y, width: scale.pitch - 3, height: scale.height, rx: 4 };
    const name = `${row.array.name}[${version?.slot ?? row.array.slotAt(column)}]`;
    const isOrigin = version?.row === row && marks.origins.has(version);
    return [
      svg("rect", { ...box, class: `cell ${kind}`, click: () => show({ selected: version }) }, svg("title", {}, name)),
      isOrigin && svg("rect", { ...box, class: "outline" }),
      version && label(version.row === row ? "value" : "value kept", x, y + 14,
                       version.isStray ? `[${version.slot}]`.slice(0, 8) : shownValue(version, view.format).slice(0, 14)),
      ...threadLabels(view, marks, row, cell, x, y, scale.height),
    ];
  });
}

// Too many cells for an element each: one path for each kind. A click zooms in.
function drawStrip(view, scale, marks, row, y) {
  const paths = new Map([["", ""]]), width = Math.max(scale.pitch * 0.85, 1.2);
  for (const { column, version } of cellsOf(view, scale, row)) {
    const kind = cellKind(view, marks, row, column, version).replace("unwritten", "").trim();
    const box = `M${(scale.x(column) - width / 2).toFixed(1)} ${y}h${width}v${scale.height}h${-width}z`;
    paths.set(kind, (paths.get(kind) ?? "") + box);
  }
  const click = event => {
    const x = event.clientX - event.target.ownerSVGElement.getBoundingClientRect().left;
    show({ isWhole: false, centre: scale.first + Math.floor((x - scale.left) / scale.pitch) });
  };
  return [...paths].sort(([a], [b]) => a.includes("fault") - b.includes("fault"))
    .map(([kind, d]) => svg("path", { class: `cell narrow ${kind}`, d, click }));
}

function drawRuler(scale, row, y) {
  const room = 6 * String(row.array.slots.at(-1)).length + (scale.isDense ? 24 : 4);
  const every = 2 ** Math.max(0, Math.ceil(Math.log2(room / scale.pitch)));
  return range(Math.max(scale.first, 0), scale.first + scale.count)
    .filter(column => column % every === 0 && row.array.slotAt(column) < row.array.length)
    .map(column => label("index ruler", scale.x(column) - (scale.isDense ? 0 : scale.pitch / 2 - 3), y - 3,
                         row.array.slotAt(column)));
}

// A line that crosses many rows would hide them, so it is drawn only when it matters.
function drawEdges(view, frame, marks, layout, row) {
  const paths = new Map(), culprits = new Set(marks.culprits.values()), sourceRows = new Map();
  const scale = frame.of(row), bottom = layout.tops.get(row);
  for (const version of row.versions.filter(version => scale.shows(columnOf(version)))) {
    for (const read of version.sources) {
      const source = read.version;
      if (!sourceRows.has(source)) sourceRows.set(source, lastRowOf(source, other => other.order < row.order));
      const from = sourceRows.get(source), top = layout.tops.has(from) ? layout.tops.get(from) + frame.of(from).height : 0;
      const kind = culprits.has(read) ? "fault" : marks.origins.has(version) ? "origin" : row.step === view.step ? "now" : "";
      const isHidden = row.order - from.order > FAR_ROWS && (!kind || (kind === "now" && frame.isDense));
      if (bottom <= top || isHidden) continue;
      const [x0, x1] = [source, version].map(end => frame.of(end).x(columnOf(end)).toFixed(1));
      const bend = Math.min(scale.spacing, bottom - top) / 2;
      const start = kind === "origin" && from !== source.row ? layout.tops.get(source.row) ?? 0 : top;
      paths.set(kind, `${paths.get(kind) ?? ""}M${x0} ${start}V${top}C${x0} ${top + bend} ${x1} ${bottom - bend} ${x1} ${bottom}`);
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
    !step.rows.length && label("index note", frame.left - 8, top + 15, note),
  ];
}

function drawTree(view) {
  const panel = byId("tree"), frame = frameFor(view, panel.clientWidth);
  const layout = layOut(stepsInView(view), frame), marks = gatherMarks(view);
  const layer = draw => [...layout.tops].map(([row, y]) =>
    svg("g", { class: row.step.index > view.step.index ? "future" : "" }, draw(row, y)));
  panel.replaceChildren(svg("svg", { width: frame.width, height: layout.height, class: frame.isDense ? "dense" : "" },
    svg("clipPath", { id: "columns" }, svg("rect", { x: frame.left - 2, width: frame.width - frame.left, height: layout.height })),
    layout.bands.flatMap(band => drawBand(view, frame, band)),
    layer(row => drawEdges(view, frame, marks, layout, row)),
    layer((row, y) => [
      label("name", frame.left - 8, y + frame.of(row).height / 2 + 4, shortName(row.array)),
      ...(layout.rulers.has(row) || row === view.step.rows[0] ? drawRuler(frame.of(row), row, y) : []),
      ...(frame.of(row).isDense ? drawStrip : drawValues)(view, frame.of(row), marks, row, y),
    ])));
  const band = layout.bands.find(({ step }) => step === view.step);
  if (panel.shownStep !== view.step) reveal(panel, Math.max(0, band.top - 50), band.bottom + 10);
  panel.shownStep = view.step;
  return frame;
}
