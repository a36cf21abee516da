// The line numbers beside the program, and the marks on the lines that a verdict names.

import { byId, make } from "../../src/report/replay/cells.js";
import { field, scrollToLine } from "./fields.js";

const [gutter, source] = [byId("gutter"), field("source")];

/** @param {number[]} lines counted from 1 */
export function markLines(lines = []) {
  const rows = source.value.split("\n").map((_, before) => make(lines.includes(before + 1) ? "mark" : "span", ""));
  gutter.replaceChildren(make("div", "", ...rows.slice(0, 9999)));
  if (lines.length) scrollToLine(source, lines[0]);
  follow();
}

function follow() {
  gutter.style.setProperty("--scrolled", `${-source.scrollTop}px`);
}

source.onscroll = follow;
source.addEventListener("input", () => markLines());
markLines();
