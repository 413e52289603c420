// Follows the tree by mouse and keyboard.

/**
 * A move. `next` is the place of the moves after it among the positions, of which the first holds only the root.
 * @typedef {{move?: string, figures: (number | null)[], board: string, opening: string | null, next: number | null}} Step
 */

/** @type {Step[][]} */
const positions = JSON.parse(part("#tree").textContent ?? "");
const path = [positions[0][0]];
const rows = part("#moves");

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
  row.addEventListener("click", () => {
    path.push(step);
    showPath();
  });
}

/**
 * @param {Step} [chosen] The move that gets the focus, or else the first.
 * @returns {void}
 */
function showPath(chosen) {
  const last = path[path.length - 1];
  const steps = last.next === null ? [] : positions[last.next];
  const moves = path.slice(1).map((step, index) => (index ? step.move?.replace(/^\d+\.\.\. /, "") : step.move));
  showBoard(last.board);
  part("#line").textContent = moves.join(" ") || "Choose a move.";
  add(part("#line"), "b", path.map((step) => step.opening).filter(Boolean).pop() ?? "");
  rows.replaceChildren();
  steps.forEach(addRow);
  rows.querySelectorAll("button")[chosen ? steps.indexOf(chosen) : 0]?.focus({ preventScroll: true });
}

onCommand((command) => {
  const buttons = [...rows.querySelectorAll("button")];
  const place = Math.max(0, buttons.findIndex((button) => button === document.activeElement));
  if (command === "forward") buttons[place]?.click();
  if (command === "up" || command === "down") buttons[place + (command === "up" ? -1 : 1)]?.focus();
  if (command === "back" && path.length > 1) showPath(path.pop());
  if (command === "start") showPath(path.splice(1)[0]);
});
showPath();
