// Follows the tree by mouse and keyboard.

/**
 * A move. `next` is the place of the moves after it among the positions, of which the first holds only the root.
 * @typedef {{move?: string, figures: (number | null)[], board: string, opening: string | null, next: number | null}} Step
 */

/** @type {{total: number[], steps: Step[]}[]} */
const positions = JSON.parse(part("#tree").textContent ?? "");
const depth = Number(part("#tree").getAttribute("data-depth"));
const path = [positions[0].steps[0]];
const rows = part("#moves");

/**
 * @param {Step} step
 * @returns {Step[]}
 */
function stepsAfter(step) {
  return step.next === null ? [] : positions[step.next].steps;
}

/**
 * @param {Step} step
 * @returns {string} Its move without the number, as it stands in the address.
 */
function nameOf(step) {
  return encodeURIComponent(step.move?.replace(/^[\d.]+ /, "") ?? "");
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {string} [text]
 * @returns {HTMLElement}
 */
function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

/**
 * @param {Element} cell
 * @param {number[]} results White's wins, the draws and Black's wins.
 * @returns {void}
 */
function addBar(cell, results) {
  const bar = add(cell, "div");
  const total = results[0] + results[1] + results[2];
  bar.className = "bar";
  bar.setAttribute("role", "img");
  bar.setAttribute("aria-label", `${results[0]} won by White, ${results[1]} drawn, ${results[2]} won by Black`);
  for (const count of results) {
    add(bar, "span", count / total >= 0.2 ? `${Math.round((100 * count) / total)}%` : "").style.flexGrow = `${count}`;
  }
}

/**
 * @param {Step} step
 * @returns {void}
 */
function addRow(step) {
  const row = add(rows, "tr");
  const [size, ...figures] = step.figures;
  add(add(row, "th"), "button", step.move);
  add(row, "td", size?.toLocaleString("en"));
  if (figures.length > 1) addBar(add(row, "td"), figures.splice(0, 3).map(Number));
  figures.forEach((figure, index) => add(row, "td", figure === null ? "" : index ? `${figure}` : `${Math.round(figure)}%`));
  row.title = step.opening ?? "";
  row.addEventListener("click", (event) => {
    // The second click of a double click falls on a row of the next position.
    if (event.detail > 1) return;
    path.push(step);
    changePath();
  });
}

/**
 * Shows how many games go on from the position. Where the tree ends, it shows how many the last move has.
 * @param {Step} last
 * @returns {void}
 */
function showTotal(last) {
  const [size, ...results] = last.next === null ? last.figures.slice(0, 4) : positions[last.next].total;
  part("#total").replaceChildren();
  const row = add(part("#total"), "tr");
  add(row, "th", "Total");
  add(row, "td", size?.toLocaleString("en"));
  if (results.length === 3 && results.some(Boolean)) addBar(add(row, "td"), results.map(Number));
}

/**
 * @param {Step} last
 * @returns {string} Why no move is listed.
 */
function endOfTree(last) {
  if (stepsAfter(last).length > 0) return "";
  if (path.length > depth) return `The tree ends here, at a depth of ${depth} half-moves. --depth makes it deeper.`;
  return "No further move is known here.";
}

/**
 * @param {Step} [chosen] The move that gets the focus, or else the first.
 * @returns {void}
 */
function showPath(chosen) {
  const last = path[path.length - 1];
  const steps = stepsAfter(last);
  const moves = path.slice(1).map((step, index) => (index ? step.move?.replace(/^\d+\.\.\. /, "") : step.move));
  showBoard(last.board);
  part("#line").textContent = moves.join(" ") || "Choose a move.";
  add(part("#line"), "b", path.map((step) => step.opening).filter(Boolean).pop() ?? "");
  rows.replaceChildren();
  steps.forEach(addRow);
  showTotal(last);
  part("#end").textContent = endOfTree(last);
  rows.querySelectorAll("button")[chosen ? steps.indexOf(chosen) : 0]?.focus({ preventScroll: true });
}

/**
 * Shows the path, and keeps it in the address.
 * @param {Step} [chosen]
 * @returns {void}
 */
function changePath(chosen) {
  history.pushState(null, "", `#${path.slice(1).map(nameOf).join("_")}`);
  showPath(chosen);
}

/** @returns {void} Shows as much of the address's line as the tree has. */
function followAddress() {
  path.splice(1);
  for (const name of location.hash.slice(1).split("_")) {
    const step = stepsAfter(path[path.length - 1]).find((step) => nameOf(step) === name);
    if (!step) break;
    path.push(step);
  }
  showPath();
}

onCommand((command) => {
  const buttons = [...rows.querySelectorAll("button")];
  const place = Math.max(0, buttons.findIndex((button) => button === document.activeElement));
  if (command === "forward") buttons[place]?.click();
  if (command === "up" || command === "down") buttons[place + (command === "up" ? -1 : 1)]?.focus();
  if (command === "back" && path.length > 1) changePath(path.pop());
  if (command === "start" && path.length > 1) changePath(path.splice(1)[0]);
});
window.addEventListener("popstate", followAddress);
followAddress();
