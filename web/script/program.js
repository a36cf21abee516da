// The job that starts from the visitor's program.

import pythonExample from "../../examples/day4.py";
import { byId, make } from "../../src/report/replay/cells.js";
import javaScriptExample from "../examples/solver.js?text" with { type: "text" };
import { download, field, fillExample } from "./fields.js";
import { inputFile } from "./game.js";
import { markLines } from "./gutter.js";
import { RUNNABLE } from "./language.js";
import { besideProgram, choose, language, PASTED, project } from "./project.js";
import { button, markStale, message, report } from "./report.js";
import { canLoadPython, check } from "./supervisor.js";
import { watch } from "./theatre.js";

const result = byId("verdict");
let running = new AbortController();

/** @param {Verdict} verdict */
function drawVerdict({ program, report: paragraphs, details, passed, canSuggest, game, astray }) {
  // A notebook's lines are counted within each cell.
  const linked = program.endsWith(".ipynb") ? "" : program;
  const box = report(paragraphs, passed ? "good" : game ? "bad" : "", linked);
  if (!passed && !game && !byId("choice").hidden) {
    box.append(make("p", "", 'If another file starts your program, pick that one under "Program".'));
  }
  const buttons = canSuggest && !passed ? [button("Suggest a fix", () => start(true), "primary")] : [];
  if (game) {
    const label = astray ? "Watch where it goes astray" : "Watch the game";
    buttons.push(button(label, () => watch({ input: game }, astray ?? { turn: 0 }, result)));
    buttons.push(button("Download the game", () => download("failing.txt", game)));
  }
  if (buttons.length) box.append(make("div", "buttons", ...buttons));
  if (details.length) box.append(make("details", "", make("summary", "", "Details"), report(details, "", linked)));
  return box;
}

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  field("check").disabled = isBusy;
  byId("stop").hidden = byId("working").hidden = !isBusy;
}

/**
 * @param {boolean} suggest
 * @returns {Order}
 */
function currentOrder(suggest) {
  const { program, files } = project();
  // The program may rely on the layout of the visitor's own input.
  const input = inputFile();
  if (input) files[besideProgram(input.name)] ||= input.bytes;
  const [part, seconds] = [Number(field("part").value), Number(field("seconds").value) || null];
  return { program, files, part, seconds, suggest, pattern: field("pattern").value, strict: field("strict").checked };
}

/** @param {boolean} suggest */
async function start(suggest) {
  if (!(language() in RUNNABLE)) {
    const text = `Not checked: the page cannot run ${language()}. The squid-bingo command can check this program.`;
    return result.replaceChildren(message(text));
  }
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const order = currentOrder(suggest);
  result.replaceChildren();
  markLines();
  showBusy(true);
  try {
    const verdict = await check(order, signal, (text) => byId("progress").replaceChildren(text));
    result.replaceChildren(drawVerdict(verdict));
    if (JSON.stringify(order) === JSON.stringify(currentOrder(suggest))) markLines(verdict.lines);
    else outdate();
  } catch (/** @type {any} */ error) {
    if (signal.aborted) return;
    result.replaceChildren(message(`Not checked: ${error.message}`));
  }
  showBusy(false);
}

function outdate() {
  markStale(result, 'This verdict is from before your change. Press "Check it" for a new one.');
}

for (const id of ["program", "input"]) byId(id).addEventListener("input", outdate);
byId("program").onsubmit = (event) => {
  event.preventDefault();
  start(false);
};
byId("stop").onclick = () => {
  running.abort();
  showBusy(false);
  result.replaceChildren(message("Stopped."));
  byId("check").focus();
};
byId("example-program").onclick = () => {
  choose(PASTED);
  if (fillExample({ source: canLoadPython ? pythonExample : javaScriptExample })) start(false);
};
byId("to-program").onclick = () => {
  byId("source").focus();
  byId("source").scrollIntoView({ block: "center" });
};
