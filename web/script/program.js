// The job that starts from the visitor's program.

import { byId, make } from "../../src/report/replay/cells.js";
import javaScriptExample from "../examples/solver.js?text" with { type: "text" };
import pythonExample from "../examples/solver.py";
import { download, field, fillExample } from "./fields.js";
import { button, message, report } from "./report.js";
import { canLoadPython, check } from "./supervisor.js";
import { watch } from "./theatre.js";

const result = byId("verdict");
let running = new AbortController();

/**
 * The ending says how it is run. A file's own name is kept, since it may say which part it solves.
 * @param {string} source
 */
function nameOf(source) {
  const { file = "" } = field("source").dataset;
  if (/\.(py|ipynb|[cm]?js)$/.test(file)) return file;
  if (/^\s*\{[\s\S]*"cell_type"/.test(source)) return "solver.ipynb";
  const isJavaScript = /console\.\w+\(|process\.stdout|^\s*(const|let|var|function) +[\w$[{]/m.test(source);
  return isJavaScript ? "solver.js" : "solver.py";
}

/**
 * @param {Verdict} verdict
 * @param {string} name
 */
function drawVerdict({ report: paragraphs, passed, game, astray }, name) {
  const box = report(paragraphs, passed ? "good" : game ? "bad" : "", name.endsWith(".ipynb") ? "" : name);
  if (game) {
    const label = astray ? "Watch where it goes astray" : "Watch the game";
    const replay = button(label, () => watch({ input: game }, astray ?? { turn: 0 }, result));
    const save = button("Download the game", () => download("failing.txt", game));
    // Under the explanation, and above the long evidence for it.
    box.insertBefore(make("div", "buttons", replay, save), box.children[2] ?? null);
  }
  return box;
}

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  field("check").disabled = isBusy;
  byId("stop").hidden = byId("working").hidden = !isBusy;
}

async function start() {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const [source, input, pattern] = ["source", "input", "pattern"].map((id) => field(id).value);
  const [part, seconds] = [Number(field("part").value), Number(field("seconds").value)];
  const order = { name: nameOf(source), source, input, part, pattern, seconds, strict: field("strict").checked };
  result.replaceChildren();
  showBusy(true);
  const box = await check(order, signal, (text) => byId("progress").replaceChildren(text)).then(
    (verdict) => drawVerdict(verdict, order.name),
    (error) => message(`Not checked: ${error.message}`, "bad"),
  );
  if (signal.aborted) return;
  showBusy(false);
  result.replaceChildren(box);
}

byId("program").onsubmit = (event) => {
  event.preventDefault();
  start();
};
byId("stop").onclick = () => {
  running.abort();
  showBusy(false);
  result.replaceChildren(message("Stopped."));
  byId("check").focus();
};
byId("example-program").onclick = () =>
  fillExample({ source: canLoadPython ? pythonExample : javaScriptExample }) && start();
byId("to-program").onclick = () => {
  byId("source").focus();
  byId("source").scrollIntoView({ block: "center" });
};
