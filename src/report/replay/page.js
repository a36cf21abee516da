import { byId, drawCells, fitCells, hasCome, make } from "./cells.js";

// Plays back marks, sums and wins that the library has worked out. There are no rules here.

/**
 * @typedef {{turn: number, number: number, score: string, lines: string, place: number, tied: number}} Win
 * @typedef {import("./cells.js").Cells & {win?: Win}} Board
 * @type {{name: string | null, rows: number, columns: number, diagonals: boolean, draws: number[],
 *   boards: Board[], winners: (number | null)[]}}
 */
const game = JSON.parse(byId("game").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const wanted = /** @type {HTMLInputElement} */ (byId("wanted"));
const dialog = /** @type {HTMLDialogElement} */ (byId("working"));
const turns = game.draws.length;
const wins = game.boards.flatMap((board) => board.win ?? []);
/** Inside the page of web/, the replay has no address. The moment is then kept in the body's `data-moment`. */
const hasAddress = location.protocol !== "about:";

let turn = 0;
/** The board whose working is open, counted from 1. */
let selected = 0;
/** @type {number[]} */
let timers = [];

/**
 * @param {number} amount
 * @param {string} noun
 */
const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

// The boards. Only those near the screen have cells, so a turn costs the same in a game of any size.

/** @type {Set<HTMLElement>} */
const inView = new Set();
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const card = /** @type {HTMLElement} */ (target);
      if (isIntersecting) {
        inView.add(card);
        drawCard(card);
      } else if (inView.delete(card)) {
        emptyCard(card);
      }
    }
  },
  { root: document, rootMargin: "300px" },
);

/** @type {HTMLElement[]} */
const cards = game.boards.map((_, before) => {
  const card = byId("boards").appendChild(make("button", ""));
  card.dataset.board = `${before + 1}`;
  card.onclick = () => select(before + 1);
  card.tabIndex = before ? -1 : 0;
  card.onfocus = () => makeTabStop(card);
  card.onkeydown = (event) => {
    const neighbour = cards[before + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? Number.NaN)];
    neighbour?.focus();
    if (neighbour) event.preventDefault();
  };
  emptyCard(card);
  watcher.observe(card);
  return card;
});

/**
 * All boards are one stop for the Tab key, so that the controls are never far away.
 * @param {HTMLElement} card
 */
function makeTabStop(card) {
  byId("boards").querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  card.tabIndex = 0;
}

/** @param {HTMLElement} card */
function emptyCard(card) {
  card.className = "board";
  card.ariaLabel = null;
  card.textContent = `Board ${card.dataset.board}`;
}

/** @param {HTMLElement} card */
function drawCard(card) {
  const index = Number(card.dataset.board);
  const board = game.boards[index - 1];
  const won = hasCome(board.win?.turn, turn);
  const title = ["First", "Last"].filter((_, part) => game.winners[part] === index).join(", ");
  const badge = won ? title || `#${board.win?.place}` : board.win ? "" : "No win";
  const caption = make("span", "caption", `Board ${index}`, make("b", "", badge));
  card.replaceChildren(caption, drawCells(board, game.columns, turn));
  card.classList.toggle("won", won);
  card.classList.toggle("decides", won && title !== "");
  const marked = board.numbers.filter((_, place) => hasCome(board.marks[place], turn));
  card.ariaLabel = `Board ${index}${won ? ", has won" : ""}. Marked: ${marked.join(", ") || "nothing"}`;
}

// One board's working.

function drawWorking() {
  const board = game.boards[selected - 1];
  const { win } = board;
  const unmarked = board.numbers.filter((_, place) => !hasCome(board.marks[place], turn));
  const sum = board.sums[board.numbers.length - unmarked.length];
  const isWinning = win?.turn === turn;
  byId("title").textContent = `Board ${selected} after turn ${turn}`;
  byId("grid").replaceChildren(drawCells(board, game.columns, turn));
  byId("result").textContent = isWinning ? `${sum} × ${win.number} = ${win.score}` : `Unmarked sum: ${sum}`;
  byId("terms").textContent = `Unmarked: ${unmarked.join(" + ") || 0} = ${sum}`;
  byId("fate").textContent = fate(win);
  byId("jump").hidden = !win;
}

/** @param {Win | undefined} win */
function fate(win) {
  if (!win) return "It never wins.";
  const verb = ["will win", "wins", "won"][Math.sign(turn - win.turn) + 1];
  const tie = win.tied ? `, tied with ${count(win.tied, "other board")}` : "";
  return `It ${verb} on turn ${win.turn} with ${win.lines}: place ${win.place} of ${wins.length}${tie}.`;
}

/** @param {number} index counted from 1 */
function select(index) {
  pause();
  selected = index;
  drawWorking();
  // The focus goes back to where it was when the dialog opened, and the board is then in sight.
  cards[index - 1].focus();
  cards[index - 1].scrollIntoView({ block: "nearest" });
  if (!dialog.open) dialog.showModal();
}

function deselect() {
  selected = 0;
  dialog.close();
  writeAddress();
}

// The whole game.

const bars = [...Map.groupBy(wins, (win) => win.turn)].map(([at, { length }]) => {
  const bar = byId("chart").appendChild(make("i", ""));
  bar.style.left = `${(100 * at) / turns}%`;
  bar.style.width = `min(14px, ${75 / turns}%)`;
  bar.style.setProperty("--winners", `${length}`);
  bar.title = `Turn ${at}: ${count(length, "winner")}`;
  bar.onclick = () => {
    seek(at);
    cards[game.boards.findIndex((board) => board.win?.turn === at)].scrollIntoView({ block: "center" });
  };
  return { bar, at, length };
});

function drawDraws() {
  const list = byId("drawn");
  const kept = Math.min(turn, list.childElementCount);
  for (const item of [...list.children].slice(kept)) item.remove();
  list.append(...game.draws.slice(kept, turn).map((number) => make("li", "", `${number}`)));
  list.scrollLeft = list.scrollWidth;
}

/** @param {number} to */
function show(to) {
  turn = Math.max(0, Math.min(turns, to));
  slider.valueAsNumber = turn;
  byId("ball").textContent = `${game.draws[turn - 1] ?? "–"}`;
  byId("turn").textContent = `Turn ${turn} of ${turns}`;
  byId("won").textContent = `${wins.filter((win) => win.turn <= turn).length} of ${game.boards.length} won`;
  for (const { bar, at } of bars) bar.classList.toggle("past", at <= turn);
  inView.forEach(drawCard);
  if (selected) drawWorking();
  drawDraws();
}

function pause() {
  timers.forEach(clearInterval);
  timers = [];
  byId("play").textContent = "Play";
}

/** @param {number} to */
function seek(to) {
  pause();
  show(to);
}

function playOrPause() {
  if (timers.length) return pause();
  if (turn === turns) show(0);
  byId("play").textContent = "Pause";
  const advance = () => {
    show(turn + 1);
    if (turn < turns) return;
    pause();
    writeAddress();
  };
  timers = [setInterval(advance, Math.max(50, Math.min(600, 35000 / turns))), setInterval(writeAddress, 500)];
}

function drawHeader() {
  const losers = game.boards.length - wins.length;
  const about = [
    game.name,
    `${count(game.boards.length, "board")} of ${game.rows}×${game.columns}, ${count(turns, "draw")}`,
    game.diagonals && "diagonals win too",
    losers && `${count(losers, "board")} never ${losers === 1 ? "wins" : "win"}`,
  ];
  byId("about").textContent = about.filter(Boolean).join(" · ");
  if (game.name) document.title += `: ${game.name}`;
  game.winners.forEach((index, part) => {
    const win = index && game.boards[index - 1].win;
    if (!win) return;
    const title = make("small", "", ["First to win · part 1", "Last to win · part 2"][part]);
    const tie = win.tied ? `, ${["earliest", "latest"][part]} of ${win.tied + 1} tied` : "";
    const where = make("small", "", `Board ${index}, turn ${win.turn}${tie}`);
    byId("callouts").appendChild(make("button", "callout", title, make("b", "", win.score), where)).onclick = () => {
      seek(win.turn);
      select(index);
    };
  });
  if (wins.length === 0) byId("callouts").append("Nobody wins this game.");
}

// The address.

function writeAddress() {
  const moment = `turn=${turn}${selected ? `&board=${selected}` : ""}`;
  if (!hasAddress) document.body.dataset.moment = moment;
  else if (location.hash !== `#${moment}`) history.replaceState(null, "", `#${moment}`);
}

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1) || document.body.dataset.moment);
  const [at, index] = ["turn", "board"].map((key) => Math.trunc(Number(asked.get(key))) || 0);
  seek(at);
  if (cards[index - 1]) select(index);
  else if (selected) deselect();
}

/** @param {HTMLElement} button */
async function copyAddress(button) {
  writeAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren("Copy link"), 1500);
  } catch {
    prompt("Copy this link:", location.href);
  }
}

// The controls.

/** @type {Record<string, () => void>} */
const keys = {
  " ": playOrPause,
  ArrowLeft: () => seek(turn - 1),
  ArrowRight: () => seek(turn + 1),
  Home: () => seek(0),
  End: () => seek(turns),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isModified = event.altKey || event.ctrlKey || event.metaKey;
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (isModified || pressesButton || event.target === wanted || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
}

document.onkeydown = onKey;
// Browsers limit how often an address may change, so it is written when a gesture ends.
for (const type of ["click", "keyup", "change", "submit"]) document.addEventListener(type, writeAddress);
for (const button of document.querySelectorAll("button")) {
  if (button.dataset.key) button.onclick = keys[button.dataset.key];
  if (!button.matches(".copy")) continue;
  button.onclick = () => copyAddress(button);
  // The game is in that tab alone, so a link would lead nowhere.
  button.hidden = !hasAddress;
}
slider.max = `${turns}`;
slider.oninput = () => seek(slider.valueAsNumber);
wanted.max = `${cards.length}`;
byId("find").onsubmit = (event) => {
  event.preventDefault();
  select(wanted.valueAsNumber);
  wanted.value = "";
};
byId("jump").onclick = () => seek(game.boards[selected - 1].win?.turn ?? turn);
byId("close").onclick = dialog.oncancel = deselect;
dialog.onclick = (event) => event.target === dialog && deselect();
window.onhashchange = readAddress;

document.body.style.setProperty("--rows", `${game.rows}`);
document.body.style.setProperty("--most", `${Math.max(...bars.map((bar) => bar.length))}`);
fitCells(
  document.body,
  game.columns,
  game.boards.flatMap((board) => board.numbers),
);
drawHeader();
readAddress();
