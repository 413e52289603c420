// Lets the board follow the reader: to the game in view, and to the move that is clicked or stepped to.

const EMPTY_BOARD = "8/8/8/8/8/8/8/8  ";
/** The pixels that the reader may scroll while the board stays with a move that is still in view. */
const SLACK = 100;

const games = [...document.querySelectorAll("article")];
/** @type {Map<HTMLElement, HTMLElement>} The move at which each game was left. */
const bookmarks = new Map();
/** @type {HTMLElement | undefined} */
let game;
/** @type {HTMLElement | undefined} A move, or the start of a game. A game with a bad FEN has neither. */
let current;
/** How far the page was scrolled when the reader last chose a move. */
let chosenAt = -Infinity;

/**
 * @param {Element | undefined} within A game, or anything in one.
 * @returns {HTMLElement[]} Its start, and its moves in the order of the text.
 */
function movesOf(within) {
  return /** @type {HTMLElement[]} */ ([...(within?.closest("article")?.querySelectorAll("[data-board]") ?? [])]);
}

/**
 * Sets the board, and scrolls nothing.
 * @param {HTMLElement} article
 * @param {HTMLElement | undefined} move
 * @returns {void}
 */
function show(article, move) {
  if (article !== game) isTurned = movesOf(article)[0]?.dataset.bottom === "black";
  current?.removeAttribute("aria-current");
  game = article;
  current = move;
  move?.setAttribute("aria-current", "step");
  if (move) bookmarks.set(article, move);
  showBoard(move?.dataset.board ?? EMPTY_BOARD);
}

/**
 * Sets the board to a move that the reader has chosen, and keeps that move in view.
 * @param {HTMLElement | undefined} move
 * @returns {void}
 */
function goTo(move) {
  const article = move?.closest("article");
  if (!move || !article) return;
  show(article, move);
  if (move.hidden) {
    if (article.getBoundingClientRect().top < topOfText()) article.scrollIntoView();
  } else {
    // The focus is what makes a screen reader say the move.
    if (!move.hasAttribute("tabindex")) move.tabIndex = -1;
    move.focus({ preventScroll: true });
    move.scrollIntoView({ block: "nearest" });
  }
  chosenAt = scrollY;
}

/** @returns {number} Where the text starts to be seen. On a phone, the board lies over it. */
function topOfText() {
  const board = part(".live").getBoundingClientRect();
  return board.left < games[0].getBoundingClientRect().right - 1 ? board.height : 0;
}

/** @returns {HTMLElement} The first game that starts in the upper half of the text, or else the one at its top. */
function gameInView() {
  const top = topOfText();
  const next = games.findIndex((article) => article.getBoundingClientRect().top >= top - 10);
  if (next < 0) return games[games.length - 1];
  const isHigh = games[next].getBoundingClientRect().top < (top + innerHeight) / 2;
  return games[isHigh ? next : Math.max(next - 1, 0)];
}

/** @returns {void} */
function followScrolling() {
  if (Math.abs(scrollY - chosenAt) < SLACK) return;
  chosenAt = -Infinity;
  const article = gameInView();
  if (article !== game) show(article, bookmarks.get(article) ?? movesOf(article)[0]);
}

/**
 * Sets the board to the start of the game that an address such as `#game-3` names.
 * @param {string} hash
 * @returns {void}
 */
function followLink(hash) {
  const article = games.find((article) => `#${article.id}` === hash);
  chosenAt = -Infinity;
  if (article) show(article, movesOf(article)[0]);
}

onCommand((command) => {
  followScrolling();
  if (!current) return false;
  const moves = movesOf(current);
  const after = (/** @type {number} */ place) => moves.filter((move) => move.dataset.before === `${place}`);
  const before = Number(current.dataset.before ?? -1);
  const alternatives = after(before);
  if (command === "start") goTo(moves[0]);
  if (command === "back") goTo(moves[before]);
  if (command === "forward") goTo(after(moves.indexOf(current))[0]);
  if (command !== "up" && command !== "down") return true;
  const other = alternatives[alternatives.indexOf(current) + (command === "up" ? -1 : 1)];
  goTo(other);
  return other !== undefined;
});

for (const type of ["click", "focusin"]) {
  part("main").addEventListener(type, (event) => {
    const move = /** @type {Element} */ (event.target).closest("[data-before]");
    if (move instanceof HTMLElement && move !== current) goTo(move);
  });
}
for (const graph of document.querySelectorAll(".graph")) {
  graph.addEventListener("click", (event) => {
    const { left, width } = graph.getBoundingClientRect();
    const mainLine = movesOf(graph).filter((move) => move.closest(".main"));
    goTo(mainLine[Math.floor(((/** @type {MouseEvent} */ (event).clientX - left) / width) * mainLine.length)]);
  });
}
for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", () => followLink(link.getAttribute("href") ?? ""));
}
for (const article of games) article.querySelector("[data-before]")?.setAttribute("tabindex", "0");
for (const type of ["scroll", "resize", "pageshow"]) window.addEventListener(type, followScrolling);
followScrolling();
followLink(location.hash);
