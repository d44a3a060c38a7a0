// Making elements, and putting things into words. Text always goes in as text, never as markup.

const byId = id => document.getElementById(id);
const trace = JSON.parse(byId("trace").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const label = (kind, x, y, words) => svg("text", { class: kind, x, y }, String(words));

function setOptions(select, names, chosen) {
  select.replaceChildren();
  fill(select, {}, names.map((name, value) => html("option", { value }, name)));
  select.value = chosen;
}

// Scrolls a panel, and never the page, until the span from `top` to `bottom` is in view.
function reveal(panel, top, bottom) {
  if (top < panel.scrollTop || bottom > panel.scrollTop + panel.clientHeight)
    panel.scrollTop = Math.min(top, (top + bottom - panel.clientHeight) / 2);
}

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const sum = (list, of) => list.reduce((total, item) => total + of(item), 0);
const largest = (list, of) => list.reduce((best, item) => (of(item) > of(best) ? item : best), list[0]);
const figure = number => number.toLocaleString("en");
const counted = (number, noun, plural = noun + "s") => `${figure(number)} ${number === 1 ? noun : plural}`;
const volume = ([x, y, z]) => x * y * z;
const tuple = (extent, parts) =>
  extent[2] > 1 ? `(${parts.join(", ")})` : extent[1] > 1 ? `(${parts[0]}, ${parts[1]})` : `${parts[0]}`;

// A thread or a block, as the findings name it.
function positionName(extent, index) {
  const [x, y] = extent;
  return tuple(extent, [index % x, Math.floor(index / x) % y, Math.floor(index / x / y)]);
}

const lineKey = place => `${place.file}:${place.line}`;
const lineName = place =>
  place.file === 0 ? `line ${place.line}` : `${trace.files[place.file].name.split("/").pop()}:${place.line}`;

// `hex` holds a value's bytes, lowest first.
function floatIn(hex) {
  const data = new DataView(Uint8Array.from(hex.match(/../g), byte => parseInt(byte, 16)).buffer);
  return data.byteLength === 4 ? data.getFloat32(0, true) : data.getFloat64(0, true);
}

// Memory has no types, so `format` may overrule a guess.
function valueName(hex, array, format) {
  const bytes = hex.match(/../g), digits = [...bytes].reverse().join("");
  if (format === "hex" || bytes.length > 8) return digits.replace(/^0+(?=.)/, "");
  if (bytes.length >= 4 && (format === "float" || (format === "auto" && array.isFloat)))
    return String(Number(floatIn(hex).toPrecision(5)));
  const bits = BigInt("0x" + digits);
  return String(format === "unsigned" ? bits : BigInt.asIntN(8 * bytes.length, bits));
}
