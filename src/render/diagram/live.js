// The live board, and the keys and buttons that steer it.

/** @typedef {"start" | "back" | "forward" | "up" | "down" | "turn"} Command */

/** @type {Record<string, Command>} */
const KEYS = { Home: "start", ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "up", ArrowDown: "down", f: "turn" };
/** @type {Record<string, string>} */
const PIECES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
let isTurned = false;
let shown = "";

/**
 * @param {string} selector
 * @returns {Element}
 */
function part(selector) {
  const element = document.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {string} layer
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {void}
 */
function draw(layer, tag, attributes) {
  const element = document.createElementNS(part(layer).namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  part(layer).append(element);
}

/**
 * @param {string} square
 * @returns {{x: number, y: number}} Its upper left corner. A square is 100 units wide.
 */
function corner(square) {
  const column = square.charCodeAt(0) - "a".charCodeAt(0);
  const row = 8 - Number(square[1]);
  return { x: 100 * (isTurned ? 7 - column : column), y: 100 * (isTurned ? 7 - row : row) };
}

/**
 * @param {string} mark Two squares and a colour.
 * @returns {void}
 */
function drawMark(mark) {
  const [from, to, ink] = [corner(mark), corner(mark.slice(2)), mark.slice(4)];
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 8;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${from.x + 50} ${from.y + 50}) rotate(${degrees})`;
  if (tip < 0) draw("#over", "circle", { r: 45, fill: "none", stroke: ink, "stroke-width": 8, opacity: 0.85, transform });
  else draw("#over", "path", { d: `M24-8H${tip - 40}V-24L${tip} 0 ${tip - 40} 24V8H24z`, fill: ink, opacity: 0.8, transform });
}

/**
 * @param {string} state A placement, the last move's squares, a king in check, and any marks. Lines of text follow a `|`.
 * @returns {void}
 */
function showBoard(state) {
  const [board, ...lines] = state.split("|");
  const [placement, lastMove, check, ...marks] = board.split(" ");
  part("#beside").textContent = lines.join("\n");
  const cells = placement.replace(/\d/g, (digit) => ".".repeat(Number(digit))).replace(/\//g, "");
  const words = [];
  shown = state;
  for (const layer of ["#under", "#men", "#over"]) part(layer).replaceChildren();
  part("#ground").setAttribute("href", isTurned ? "#ground-black" : "#ground-white");
  for (const square of lastMove.match(/../g) ?? []) draw("#under", "use", { href: "#last", ...corner(square) });
  if (check) draw("#under", "use", { href: "#check", ...corner(check) });
  for (const [index, letter] of [...cells].entries()) {
    if (letter === ".") continue;
    const square = "abcdefgh"[index % 8] + (8 - Math.floor(index / 8));
    const color = letter === letter.toUpperCase() ? "white" : "black";
    draw("#men", "use", { href: `#${color[0]}${letter.toUpperCase()}`, ...corner(square) });
    words.push(`${color} ${PIECES[letter.toLowerCase()]} ${square}`);
  }
  marks.forEach(drawMark);
  part(".live svg").setAttribute("aria-label", words.join(", "));
}

/**
 * @param {(command: Command) => boolean | void} obey Says false if the key should do what it does elsewhere.
 * @returns {void}
 */
function onCommand(obey) {
  /** @type {(command: Command) => boolean | void} */
  const run = (command) => {
    if (command !== "turn") return obey(command);
    isTurned = !isTurned;
    showBoard(shown);
  };
  for (const button of document.querySelectorAll("[data-command]")) {
    button.addEventListener("click", () => run(/** @type {Command} */ (button.getAttribute("data-command"))));
  }
  document.addEventListener("keydown", (event) => {
    // In a table that scrolls, the keys scroll it.
    if (event.target instanceof Element && event.target.closest("[role=region]")) return;
    const command = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (command && !event.altKey && !event.ctrlKey && !event.metaKey && run(command) !== false) event.preventDefault();
  });
}
