// The library's styled text as elements. None of it is ever taken for markup.

import { make } from "../../src/report/replay/cells.js";
import { pointAt } from "./fields.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: that is what a style begins with
const STYLE = /\x1b\[(\d*)m/;
/** @type {Record<string, string>} */
const COLOURS = { 31: "red", 32: "green", 33: "yellow", 36: "cyan" };
/** A row of numbers, a table or a quotation, whose columns must line up. */
const FIXED = /^[\d\s,()[\]*]+$|^[\d ]+(\||-->)|^\s+(\d|board\s\s|\(marked)|\S\s{2,}\S.*\S\s{2,}\S/;

/**
 * @param {string} text
 * @param {() => void} act
 */
export function button(text, act, className = "") {
  return Object.assign(make("button", className, text), { onclick: act });
}

/**
 * @param {string} text
 * @param {string} file whose lines, where the text names them, become links into the pasted source
 */
function linked(text, file) {
  const place = file && new RegExp(`${file.replace(/\W/g, "\\$&")}(?:", line |:)(\\d+)`).exec(text);
  if (!place) return [text];
  const link = button(place[0], () => pointAt("source", Number(place[1])), "link");
  return [text.slice(0, place.index), link, text.slice(place.index + place[0].length)];
}

/**
 * @param {string} text
 * @param {"" | "good" | "bad"} tone
 */
export function report(text, tone = "", file = "") {
  let [isBold, colour] = [false, ""];
  /** @param {string} styled */
  const drawLine = (styled) => {
    // Text and codes alternate.
    const pieces = styled.split(STYLE);
    const plain = pieces.filter((_, index) => index % 2 === 0).join("");
    const isFixed = FIXED.test(plain);
    const line = make("span", isFixed ? "fixed" : plain.startsWith(" ") ? "text indented" : "text");
    pieces.forEach((piece, index) => {
      if (index % 2 === 0) line.append(make(isBold ? "b" : "span", colour, ...linked(piece, file)));
      else if (Number(piece) === 0) [isBold, colour] = [false, ""];
      else [isBold, colour] = [isBold || piece === "1", COLOURS[piece] ?? colour];
    });
    return line;
  };
  /** @param {string} lines */
  const drawParagraph = (lines) =>
    make("p", /^[\d\s]+$/.test(lines) ? "board" : "", ...lines.split("\n").map(drawLine));
  return make("div", `report ${tone}`, ...text.trimEnd().split("\n\n").map(drawParagraph));
}

/** @param {Problem} problem */
export function drawProblem({ text, place }) {
  const box = report(text, "bad");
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
