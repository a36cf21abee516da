// The library's paragraphs as elements. None of it is ever taken for markup.

import { make } from "../../src/report/replay/cells.js";
import { pointAt } from "./fields.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: that is what a style begins with
const STYLE = /\x1b\[(\d*)m/;
/** @type {Record<string, string>} */
const COLOURS = { 31: "red", 32: "green", 33: "yellow", 36: "cyan" };

/**
 * @param {string} text
 * @param {() => void} act
 */
export function button(text, act, className = "") {
  return Object.assign(make("button", className, text), { onclick: act });
}

/**
 * @param {string} text
 * @param {string} file whose lines, where the text names them, become links into the source
 */
function linked(text, file) {
  const place = file && new RegExp(`${file.replace(/\W/g, "\\$&")}(?:", line |:)(\\d+)`).exec(text);
  if (!place) return [text];
  const link = button(place[0], () => pointAt("source", Number(place[1])), "link");
  return [text.slice(0, place.index), link, text.slice(place.index + place[0].length)];
}

/**
 * @param {Row} row
 * @param {string} file
 */
function drawRow({ kind, text }, file) {
  const row = make("span", `row-${kind}`);
  let [isBold, colour] = [false, ""];
  // Text and codes alternate.
  text.split(STYLE).forEach((piece, index) => {
    if (index % 2 === 0) row.append(make(isBold ? "b" : "span", colour, ...linked(piece, file)));
    else if (Number(piece) === 0) [isBold, colour] = [false, ""];
    else [isBold, colour] = [isBold || piece === "1", COLOURS[piece] ?? colour];
  });
  return row;
}

/**
 * @param {Paragraph[]} paragraphs
 * @param {"" | "good" | "bad"} tone
 */
export function report(paragraphs, tone = "", file = "") {
  const box = make("div", `report ${tone}`);
  for (const rows of paragraphs.filter((rows) => rows.length > 0)) {
    box.append(make("p", rows[0].kind === "board" ? "board" : "", ...rows.map((row) => drawRow(row, file))));
  }
  return box;
}

/**
 * One sentence of the page's own.
 * @param {string} text
 * @param {"" | "good" | "bad"} tone
 */
export const message = (text, tone = "") => report([[{ kind: "text", text }]], tone);

/**
 * Says that the report in this element, if there is one, is about something that has since changed.
 * @param {HTMLElement} result
 * @param {string} text
 */
export function markStale(result, text) {
  if (result.childElementCount === 1) result.prepend(make("p", "stale", text));
}

/** @param {Problem} problem */
export function drawProblem({ remark, place }) {
  const box = report([remark], "bad");
  if (place)
    box.append(
      make(
        "div",
        "",
        button("Take me there", () => pointAt(...place)),
      ),
    );
  return box;
}
