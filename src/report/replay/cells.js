// Draws a board's cells, for the replay and for the page in web/.

/**
 * @typedef {object} Cells A board through the whole game. All but `sums` go row by row.
 * @property {number[]} numbers
 * @property {(number | null)[]} marks the turn on which each is marked
 * @property {(number | null)[]} lines the turn from which each lies on a full line
 * @property {number[]} sums the unmarked sum with no cell marked, with one, with two...
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Strings become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {number | null | undefined} moment
 * @param {number} turn
 */
export const hasCome = (moment, turn) => (moment ?? Infinity) <= turn;

/**
 * Has the grids within an element fit boards of this shape.
 * @param {HTMLElement} element
 * @param {number} columns
 * @param {number[]} numbers
 */
export function fitCells(element, columns, numbers) {
  const digits = `${numbers.reduce((a, b) => Math.max(a, b), 10)}`.length;
  element.style.setProperty("--columns", `${columns}`);
  element.style.setProperty("--cell", `${0.65 * digits + 0.5}`);
}

/**
 * @param {Cells} board
 * @param {number} columns
 * @param {number} turn
 */
export function drawCells({ numbers, marks, lines }, columns, turn) {
  const firstLine = lines.reduce((first, line) => (hasCome(line, first ?? turn) ? line : first), null);
  const grid = make("span", "cells");
  grid.role = "table";
  let row = grid;
  numbers.forEach((number, place) => {
    if (place % columns === 0) {
      row = grid.appendChild(make("span", ""));
      row.role = "row";
    }
    const cell = row.appendChild(make("span", "", `${number}`));
    cell.role = "cell";
    if (!hasCome(marks[place], turn)) return;
    const isOnLine = hasCome(lines[place], turn);
    cell.className = "marked";
    cell.classList.toggle("fresh", marks[place] === turn);
    cell.classList.toggle("line", isOnLine);
    cell.classList.toggle("winning", isOnLine && lines[place] === firstLine);
    cell.ariaLabel = `${number}, marked${isOnLine ? ", on a full line" : ""}`;
  });
  return grid;
}
