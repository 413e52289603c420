// Lets the board follow the move that the reader clicks or steps to.

/** @type {HTMLElement | null} */
let current = null;

/**
 * @param {Element} within A game, or anything in one.
 * @returns {HTMLElement[]} Its start, and its moves in the order of the text.
 */
function movesOf(within) {
  return /** @type {HTMLElement[]} */ ([...(within.closest("article")?.querySelectorAll("[data-board]") ?? [])]);
}

/**
 * @param {HTMLElement | undefined} move
 * @returns {void}
 */
function goTo(move) {
  if (!move) return;
  current?.removeAttribute("aria-current");
  current = move;
  move.setAttribute("aria-current", "step");
  showBoard(move.dataset.board ?? "");
  if (move.hidden) return;
  // The focus is what makes a screen reader say the move.
  if (!move.hasAttribute("tabindex")) move.tabIndex = -1;
  move.focus({ preventScroll: true });
  move.scrollIntoView({ block: "nearest" });
}

onCommand((command) => {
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
window.addEventListener("hashchange", () => goTo(movesOf(part(":target"))[0]));
for (const game of document.querySelectorAll("article")) {
  game.querySelector("[data-before]")?.setAttribute("tabindex", "0");
}
isTurned = document.documentElement.dataset.bottom === "black";
goTo(movesOf(document.querySelector("article:target") ?? part("article"))[0]);
document.documentElement.classList.add("scripted");
