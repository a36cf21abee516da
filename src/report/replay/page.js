// Plays back marks and wins that the command has worked out. There are no rules here.

/**
 * @typedef {{turn: number, number: number, sum: string, score: string, lines: string, cells: number[]}} Win
 * @typedef {{numbers: number[], marks: (number | null)[], win: Win | null}} Board
 * @typedef {{name: string | null, rows: number, columns: number, draws: number[], boards: Board[], order: number[]}} Game
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Game} */
const game = JSON.parse(byId("game").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const dialog = /** @type {HTMLDialogElement} */ (byId("working"));
const turns = game.draws.length;
const places = new Map(game.order.map((board, index) => [board, index + 1]));
const wins = game.boards.flatMap((board) => board.win ?? []);
let turn = 0;
let timer = 0;

/**
 * Strings become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {number} amount
 * @param {string} noun
 */
const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {Board} board */
function makeGrid(board) {
  const grid = make("span", "cells");
  for (const number of board.numbers) grid.append(make("span", "", `${number}`));
  return grid;
}

/**
 * @param {HTMLElement} grid
 * @param {Board} board
 * @param {number} at
 */
function markGrid(grid, board, at) {
  const line = new Set(board.win && board.win.turn <= at ? board.win.cells : []);
  board.marks.forEach((mark, place) => {
    const { classList } = grid.children[place];
    classList.toggle("marked", mark !== null && mark <= at);
    classList.toggle("fresh", mark === at);
    classList.toggle("line", line.has(place));
  });
}

/** @param {number} index counted from 1 */
function showWorking(index) {
  pause();
  const board = game.boards[index - 1];
  const { win } = board;
  const grid = makeGrid(board);
  markGrid(grid, board, win?.turn ?? turns);
  const detail = byId("detail");
  detail.replaceChildren(make("h2", "", `Board ${index}`), grid);
  byId("jump").hidden = !win;
  if (win) {
    const unmarked = board.numbers.filter((_, place) => board.marks[place] === null);
    const place = `place ${places.get(index)} of ${game.order.length}`;
    detail.append(
      make("p", "", `Wins on turn ${win.turn} with ${win.lines}: ${place}.`),
      make("p", "", make("small", "", `Unmarked: ${unmarked.join(" + ") || 0} = ${win.sum}`)),
      make("p", "score", `${win.sum} × ${win.number} = ${win.score}`),
    );
    byId("jump").onclick = () => seek(win.turn);
  } else {
    detail.append(make("p", "", "It never wins. This is how it stands after the last draw."));
  }
  dialog.showModal();
}

/**
 * Each of these adds a part of the page, and returns what brings it up to date.
 * @param {Board} board
 * @param {number} before how many boards come before it
 */
function addBoard(board, before) {
  const index = before + 1;
  const [badge, grid] = [make("b", ""), makeGrid(board)];
  const card = make("button", "board", make("span", "caption", `Board ${index}`, badge), grid);
  card.onclick = () => showWorking(index);
  byId("boards").append(card);
  const place = places.get(index);
  const title = place === 1 ? "First" : place === game.order.length ? "Last" : "";
  return () => {
    const won = board.win !== null && board.win.turn <= turn;
    markGrid(grid, board, turn);
    card.classList.toggle("won", won);
    card.classList.toggle("decides", won && title !== "");
    badge.textContent = won ? title || `#${place}` : "";
  };
}

/**
 * @param {number} number
 * @param {number} before
 */
function addDraw(number, before) {
  const item = make("li", "", make("data", "", `${number}`));
  byId("drawn").append(item);
  return () => {
    item.classList.toggle("marked", before < turn);
    item.classList.toggle("fresh", before + 1 === turn);
  };
}

function addChart() {
  /** @type {Map<number, number>} */
  const winners = new Map();
  for (const win of wins) winners.set(win.turn, (winners.get(win.turn) ?? 0) + 1);
  const most = Math.max(...winners.values());
  return [...winners].map(([at, boards]) => {
    const bar = make("i", "");
    bar.style.left = `${(100 * at) / turns}%`;
    bar.style.width = `min(14px, ${75 / turns}%)`;
    bar.style.height = `${(100 * boards) / most}%`;
    bar.title = `Turn ${at}: ${count(boards, "winner")}`;
    bar.onclick = () => seek(at);
    byId("chart").append(bar);
    return () => bar.classList.toggle("past", at <= turn);
  });
}

/**
 * @param {string} title
 * @param {number} index
 */
function addCallout(title, index) {
  const win = game.boards[index - 1]?.win;
  if (!win) return;
  const where = make("small", "", `Board ${index}, turn ${win.turn}`);
  const callout = make("button", "callout", make("small", "", title), make("b", "", win.score), where);
  callout.onclick = () => {
    seek(win.turn);
    showWorking(index);
  };
  byId("callouts").append(callout);
}

const updates = [...game.boards.map(addBoard), ...game.draws.map(addDraw), ...addChart()];

/** @param {number} to */
function show(to) {
  turn = Math.max(0, Math.min(turns, to));
  slider.valueAsNumber = turn;
  byId("ball").textContent = `${game.draws[turn - 1] ?? "–"}`;
  byId("turn").textContent = `Turn ${turn} of ${turns}`;
  byId("won").textContent = `${wins.filter((win) => win.turn <= turn).length} of ${game.boards.length} won`;
  for (const update of updates) update();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

/** @param {number} to */
function seek(to) {
  pause();
  show(to);
}

function playOrPause() {
  if (timer) return pause();
  if (turn === turns) show(0);
  byId("play").textContent = "Pause";
  const advance = () => (turn + 1 < turns ? show(turn + 1) : seek(turns));
  timer = window.setInterval(advance, Math.max(50, Math.min(600, 35000 / turns)));
}

/** @type {Record<string, () => void>} */
const keys = {
  " ": playOrPause,
  ArrowLeft: () => seek(turn - 1),
  ArrowRight: () => seek(turn + 1),
  Home: () => seek(0),
  End: () => seek(turns),
};

document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (dialog.open || pressesButton || modified || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});
byId("play").onclick = playOrPause;
byId("back").onclick = keys.ArrowLeft;
byId("step").onclick = keys.ArrowRight;
slider.max = `${turns}`;
slider.oninput = () => seek(slider.valueAsNumber);

const digits = game.boards.flatMap((board) => board.numbers).reduce((a, b) => Math.max(a, `${b}`.length), 2);
document.documentElement.style.setProperty("--columns", `${game.columns}`);
document.documentElement.style.setProperty("--cell", `${0.65 * digits + 0.75}em`);
const about = `${count(game.boards.length, "board")} of ${game.rows}×${game.columns}, ${count(turns, "draw")}`;
byId("about").textContent = game.name ? `${game.name} · ${about}` : about;
if (game.name) document.title += `: ${game.name}`;
addCallout("First to win · part 1", game.order[0]);
addCallout("Last to win · part 2", game.order[game.order.length - 1]);
if (wins.length === 0) byId("callouts").append("Nobody wins this game.");

const showLinkedTurn = () => seek(Number(/^#turn=(\d+)$/.exec(location.hash)?.[1] ?? 0));
window.addEventListener("hashchange", showLinkedTurn);
showLinkedTurn();
