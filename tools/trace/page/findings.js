// Shows the run's findings, and works out where in the trace each one happened.

// The block and the event that show a finding best, or undefined for one in host code.
function locate(finding, launches) {
  const all = launches.flatMap(launch => launch.blocks)
    .flatMap(block => block.events.map(event => ({ block, event })));
  const onLine = all.filter(({ event }) => event.line && lineKey(event) === lineKey(finding));
  const fault = onLine.find(({ event }) => event.kind === finding.kind);
  if (fault) return fault;
  if (finding.kind === "bank-conflict")
    return largest((onLine.length ? onLine : all).filter(({ event }) => event.conflicts), ({ event }) => event.conflicts);
  // A stage's test may name a fault by its cause, and keep what the simulator said in a note.
  const writes = all.filter(({ event }) => event.type === "wrong");
  const isToResult = ({ block, event }) => block.events[block.events.indexOf(event) - 1].array === trace.wrong.array;
  return writes.findLast(isToResult) ?? writes.at(-1) ??
    all.find(({ event }) => event.kind && finding.notes.some(note => lineKey(note) === lineKey(event)));
}

function drawNote(note) {
  const [first, ...rest] = note.message.split("\n");
  const here = / (here|on this line)$/, place = note.line > 0 && lineName(note);
  return [
    html("p", { class: "note" }, !place ? first : here.test(first) ? first.replace(here, () => ` at ${place}`) : `${first} (${place})`),
    rest.length > 0 && html("pre", {}, rest.join("\n")),
  ];
}

function drawFinding(finding, isOpen) {
  const { name } = trace.files[finding.file];
  const place = finding.line > 0 ? `${name}:${finding.line}` : name;
  return html("details", { class: `finding ${finding.severity}`, ...(isOpen && { open: "" }) },
    html("summary", {},
      finding.place && html("button", { click: () => goToFinding(finding) }, "Show me"),
      html("strong", {}, finding.message), html("code", {}, `${place} [${finding.kind}]`)),
    finding.notes.flatMap(drawNote),
    finding.help && html("p", { class: "help" }, `Help: ${finding.help}`));
}

// Returns them, errors first, each with its `place`. That place's event points back at it.
function drawFindings(launches) {
  const isWarning = finding => finding.severity === "warning";
  const findings = [...trace.findings].sort((a, b) => isWarning(a) - isWarning(b));
  for (const finding of findings) {
    finding.place = locate(finding, launches);
    if (finding.place) finding.place.event.finding = finding;
  }
  fill(byId("findings"), {}, findings.map((finding, i) => drawFinding(finding, i === 0)));
  return findings;
}
