// What a user can do with a page and see in it. Nothing here calls the page's own code.

const one = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const words = selector => one(selector)?.textContent ?? "";
const options = selector => all(`${selector} option`).map(option => option.textContent);

const press = key => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const click = element => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));

function choose(selector, value) {
  one(selector).value = value;
  for (const type of ["input", "change"]) one(selector).dispatchEvent(new Event(type));
}

// The cells of a kind, each as "tile[3]", and the values of the lowest row that the step has reached.
const cells = kind => all(`#tree rect.cell.${kind}`).map(cell => cell.textContent);
const lastRow = () => all("#tree g:not(.future)").filter(row => row.querySelector(".value")).at(-1);
const lastValues = () => [...lastRow().querySelectorAll(".value")].map(value => value.textContent).join(" ");
const sourceLine = piece => all("#source tr").find(row => row.querySelector(".code")?.textContent.includes(piece));
const passesDrawn = () => all("#banks text").filter(label => label.textContent.startsWith("pass ")).length;

function expect(actual, wanted) {
  if (wanted instanceof RegExp ? !wanted.test(actual) : String(actual) !== String(wanted))
    throw new Error(`expected ${wanted}, but saw ${actual}`);
}

// Every block, at both zooms, at its first steps and its last.
function wander() {
  for (const launch of options("#launch").keys()) {
    choose("#launch", launch);
    for (const block of options("#block").keys()) {
      choose("#block", block);
      for (const key of ["ArrowRight", "ArrowRight", "End"]) {
        press(key);
        if (!one("#zoom").hidden) click(one("#zoom"));
        expect(/="[^"]*(NaN|Infinity)|undefined/.exec(one("#tree").innerHTML + one("#banks").innerHTML + words("nav")), null);
      }
      const cell = all("#tree rect.cell").at(-1);
      if (cell) click(cell);
    }
  }
}

function play(scenario) {
  try {
    scenario();
    document.documentElement.dataset.outcome = "passed";
  } catch (error) {
    document.documentElement.dataset.outcome = `${error.message} ${error.stack.split("\n")[2]}`.replace(/\s+/g, " ");
  }
}
