// What the visitor types, drops and takes away. It is kept for this tab, and nowhere else.

import { byId, make } from "../../src/report/replay/cells.js";

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} key
 * @param {string} value
 */
export function keep(key, value) {
  try {
    // First, so that a value which is too large does not leave an older one in its place.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, value);
  } catch {
    // The page works as well without storage, up to a reload.
  }
}

/** @param {string} key */
export function kept(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * As if it had been typed.
 * @param {string} id
 * @param {string} text
 */
export function fill(id, text) {
  field(id).value = text;
  field(id).dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Fills in an example, unless the visitor would rather keep what is there.
 * @param {Record<string, string>} texts by field
 */
export function fillExample(texts) {
  const isOwn = Object.entries(texts).some(([id, text]) => ![text, ""].includes(field(id).value));
  if (isOwn && !confirm("Replace what you typed with the example?")) return false;
  for (const [id, text] of Object.entries(texts)) fill(id, text);
  return true;
}

/**
 * Selects the word at a column, or else the whole line.
 * @param {string} id
 * @param {number} line
 * @param {number} [column]
 */
export function pointAt(id, line, column) {
  const area = field(id);
  const lines = area.value.split("\n");
  const letters = [...(lines[line - 1] ?? "")];
  const [before, rest] = [letters.slice(0, (column ?? 1) - 1).join(""), letters.slice((column ?? 1) - 1).join("")];
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, before.length);
  area.closest("details")?.setAttribute("open", "");
  area.focus();
  area.setSelectionRange(start, start + (column ? rest.search(/(?!^)[\s,]|$/) : rest.length));
  scrollToLine(area, line);
  area.scrollLeft = before.length * 0.6 * Number.parseFloat(getComputedStyle(area).fontSize) - area.clientWidth / 2;
}

/**
 * @param {HTMLElement} area
 * @param {number} line
 */
export function scrollToLine(area, line) {
  area.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(area).lineHeight);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

for (const { id, type } of [...document.querySelectorAll("input, select, textarea")].map(({ id }) => field(id))) {
  const [input, before] = [field(id), kept(id)];
  if (before !== null) Object.assign(input, type === "checkbox" ? { checked: before === "true" } : { value: before });
  input.addEventListener("input", () => keep(id, `${type === "checkbox" ? input.checked : input.value}`));
}
