// The jobs that start from the visitor's input: reading it, diagnosing answers, and giving them away.

import example from "../../examples/example.txt";
import { byId, drawCells, fitCells, make } from "../../src/report/replay/cells.js";
import { download, field, fillExample, kept } from "./fields.js";
import { ask, tellingGame } from "./library.js";
import { button, drawProblem, message, report } from "./report.js";
import { watch } from "./theatre.js";

/** @returns {Entry} */
function ownGame() {
  const [input, draws, size] = ["input", "draws", "size"].map((id) => field(id).value);
  return { input, draws, size, diagonals: field("diagonals").checked };
}

/** @param {HTMLElement} result */
function hasInput(result) {
  if (field("input").value.trim()) return true;
  result.replaceChildren(message('This needs your input. Paste it under "My puzzle input".', "bad"));
  return false;
}

function read() {
  // They were about another game.
  byId("own-diagnosis").replaceChildren();
  hideAnswers();
  if (!field("input").value.trim()) return byId("reading").replaceChildren();
  const game = ask("read", ownGame());
  if ("problem" in game) return byId("reading").replaceChildren(drawProblem(game.problem));
  const boards = `${game.boards} board${game.boards === 1 ? "" : "s"} of ${game.size}`;
  const text = `Read ${boards}, and ${game.draws} draw${game.draws === 1 ? "" : "s"}.`;
  const tone = game.remarks.length ? "" : "good";
  byId("reading").replaceChildren(report([[{ kind: "text", text }, ...game.remarks]], tone));
}

/**
 * @param {"own" | "telling"} form
 * @param {Entry} entry
 */
function diagnose(form, entry) {
  const result = byId(`${form}-diagnosis`);
  const diagnosis = ask("diagnose", entry, field(`${form}-1`).value, field(`${form}-2`).value);
  if ("problem" in diagnosis) return result.replaceChildren(drawProblem(diagnosis.problem));
  // Without its sum, which could give an answer away.
  const figures = diagnosis.slips.map((slip) => {
    const caption = make("figcaption", "", `Board ${slip.board} after turn ${slip.turn}`);
    const label = form === "own" ? "Watch it (shows the answers)" : "Watch it";
    const onward = button(label, () => watch(entry, slip, result), "link");
    const figure = make("figure", "", caption, drawCells(slip.cells, slip.columns, slip.turn), onward);
    fitCells(figure, slip.columns, slip.cells.numbers);
    return figure;
  });
  const box = report(diagnosis.report, diagnosis.isRight ? "good" : "bad");
  if (figures.length) box.lastElementChild?.before(make("div", "figures", ...figures));
  result.replaceChildren(box);
  if (form === "own") byId("doubt").hidden = diagnosis.isRight;
}

function hideAnswers() {
  byId("answers").replaceChildren();
  Object.assign(byId("reveal"), { textContent: "Show the answers", ariaExpanded: "false" });
}

byId("reveal").onclick = () => {
  if (byId("reveal").ariaExpanded === "true") return hideAnswers();
  if (!hasInput(byId("answers"))) return;
  const answers = ask("answers", ownGame());
  if ("problem" in answers) return byId("answers").replaceChildren(drawProblem(answers.problem));
  byId("answers").replaceChildren(report(answers.report));
  Object.assign(byId("reveal"), { textContent: "Hide the answers", ariaExpanded: "true" });
};
byId("watch").onclick = () => hasInput(byId("answers")) && watch(ownGame(), { turn: 0 }, byId("answers"));

byId("own").onsubmit = (event) => {
  event.preventDefault();
  if (hasInput(byId("own-diagnosis"))) diagnose("own", ownGame());
};
byId("telling").onsubmit = (event) => {
  event.preventDefault();
  diagnose("telling", { input: tellingGame() });
};
const saveTelling = () => download("telling.txt", tellingGame());
byId("save-telling").onclick = saveTelling;
byId("copy-telling").onclick = async () => {
  try {
    await navigator.clipboard.writeText(tellingGame());
    byId("copy-telling").textContent = "Copied";
    setTimeout(() => byId("copy-telling").replaceChildren("Copy the game"), 1500);
  } catch {
    saveTelling();
  }
};

/** @param {Record<string, string>} more */
function fillGame(more = {}) {
  return fillExample({ input: example, draws: "", size: "", ...more });
}

byId("example-input").onclick = () => fillGame();
byId("example-answers").onclick = () => fillGame({ "own-1": "4512", "own-2": "2192" }) && diagnose("own", ownGame());
byId("example-replay").onclick = () => watch({ input: tellingGame() }, { turn: 40 }, byId("answers"));

for (const id of ["input", "draws", "size", "diagonals"]) byId(id).addEventListener("input", read);
byId("doubt").hidden = !kept("telling-1") && !kept("telling-2");
read();
