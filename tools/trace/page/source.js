// Shows the source, with each line's counts in the chosen block.

const TOKENS = new RegExp(
  /(?<comment>\/\/.*|\/\*[^]*?\*\/)|"(?:\\.|[^"\\\n])*"|/.source +
  /\b(?<cuda>__\w+|threadIdx|blockIdx|blockDim|gridDim)\b|/.source +
  /\b(?<keyword>if|else|for|while|do|return|break|continue|template|struct|enum|extern)\b/.source, "g");

const sourceRows = new Map();  // by lineKey

// A list of nodes for each line.
function colouredLines(source) {
  const lines = [[]];
  const add = (piece, kind) => piece.split("\n").forEach((part, i) => {
    if (i > 0) lines.push([]);
    lines.at(-1).push(kind ? html("span", { class: kind }, part) : part);
  });
  const plain = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n").trimEnd();
  let done = 0;
  for (const match of plain.matchAll(TOKENS)) {
    add(plain.slice(done, match.index));
    add(match[0], Object.keys(match.groups).find(kind => match.groups[kind]));
    done = match.index + match[0].length;
  }
  add(plain.slice(done));
  return lines;
}

// Reads, writes and shuffles count threads. Conflicts count a warp's extra passes.
function countLines(accesses) {
  const lines = new Map();
  for (const access of accesses) {
    const counts = lines.get(lineKey(access)) ?? { reads: 0, writes: 0, shuffles: 0, conflicts: 0 };
    const threads = access.offsets.length;
    if (access.space === "shuffle") {
      if (access.action === "read") counts.shuffles += threads;
    } else {
      if (access.action !== "write") counts.reads += threads;
      if (access.action !== "read") counts.writes += threads;
    }
    counts.conflicts += access.conflicts;
    lines.set(lineKey(access), counts);
  }
  return lines;
}

function drawFile(file, number, counts, columns) {
  if (file.text === null) return file.own ? html("p", {}, `${file.name} is too long to show.`) : "";
  const rows = colouredLines(file.text).map((code, index) => {
    const key = lineKey({ file: number, line: index + 1 }), line = counts.get(key);
    const row = html("tr", {},
      columns.map(column => html("td", { class: column }, line?.[column] > 0 && figure(line[column]))),
      html("td", { class: "number" }, String(index + 1)), html("td", { class: "code" }, code));
    sourceRows.set(key, row);
    return row;
  });
  const headings = columns.map(column => html("th", {}, column));
  return html("table", {}, html("tr", {}, headings, html("th", { class: "name", colspan: 2 }, file.name)), rows);
}

// `run` is undefined if no kernel ran.
function drawSource(run) {
  const accesses = run?.accesses ?? [], counts = countLines(accesses);
  const columns = ["reads", "writes", "shuffles", "conflicts"]
    .filter(column => [...counts.values()].some(line => line[column]));
  sourceRows.clear();
  byId("source").replaceChildren(
    ...trace.files.map((file, number) => drawFile(file, number, counts, columns)));
  const caveat = trace.optimised || !columns.includes("conflicts") ? "" : "; --optimised counts as check does";
  byId("source-story").textContent = run ? `counts in ${run.isCapped ? "the recorded part of " : ""}this block${caveat}` : "";
}

// Each is a list of places. The first of them all is brought into view.
function markSource({ fault = [], active = [], barrier = [] }) {
  for (const row of byId("source").querySelectorAll("tr[class]")) row.removeAttribute("class");
  const rows = Object.entries({ fault, active, barrier }).flatMap(([kind, places]) =>
    places.map(place => sourceRows.get(lineKey(place))).filter(Boolean).map(row => (row.classList.add(kind), row)));
  if (!rows.length) return;
  const top = rows[0].closest("table").offsetTop + rows[0].offsetTop;
  reveal(byId("source"), Math.max(0, top - 50), top + 110);
}
