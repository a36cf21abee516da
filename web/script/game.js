// The jobs that start from the visitor's input: reading it, diagnosing answers, and giving them away.

import example from "../../examples/example.txt";
import { byId, drawCells, fitCells, make } from "../../src/report/replay/cells.js";
import { download, field, fill, fillExample, kept } from "./fields.js";
import { bytesOf, choosePaths, readBytes, takeDrops, textOf } from "./files.js";
import { languageOf } from "./language.js";
import { ask, tellingGame } from "./library.js";
import { button, drawProblem, markStale, message, report } from "./report.js";
import { watch } from "./theatre.js";

/** @returns {Entry} */
function ownGame() {
  const [input, draws, size] = ["input", "draws", "size"].map((id) => field(id).value);
  return { input, draws, size, diagonals: field("diagonals").checked };
}

/** @typedef {{name: string, bytes: string}} InputFile */

/** The file that the input came from, until the input is changed. A text box loses its CRLF. @type {InputFile | null} */
let dropped = null;

/**
 * The visitor's input, if it is a whole game.
 * @returns {InputFile | null}
 */
export function inputFile() {
  const input = field("input").value;
  if ("problem" in ask("read", { input })) return null;
  // A dropped program with a game in it is not the input of the program that is checked.
  return dropped && !languageOf(dropped.name) ? dropped : { name: "input.txt", bytes: bytesOf(input) };
}

/**
 * @param {"input" | "draws"} id
 * @param {File} file
 */
async function load(id, file) {
  const isTyped = field(id).value.trim() && !(id === "input" && dropped);
  if (isTyped && !confirm(`Replace what you typed with ${file.name}?`)) return;
  const bytes = await readBytes(file);
  fill(id, textOf(bytes));
  if (id === "input") dropped = { name: file.name, bytes };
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
  if (form === "own" && !diagnosis.isRight) byId("doubt").toggleAttribute("open", true);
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
  if (!fillExample({ input: example, draws: "", size: "", ...more })) return false;
  if (field("diagonals").checked) field("diagonals").click();
  return true;
}

byId("example-input").onclick = () => fillGame();
byId("example-answers").onclick = () => fillGame({ "own-1": "4512", "own-2": "2192" }) && diagnose("own", ownGame());
byId("example-replay").onclick = () => watch({ input: example }, { turn: 0 }, byId("answers"));

for (const id of ["input", "draws", "size", "diagonals"]) byId(id).addEventListener("input", read);
byId("input").addEventListener("input", () => {
  dropped = null;
});
byId("choose-input").onclick = async () => {
  for (const [, file] of await choosePaths()) load("input", file);
};
takeDrops(byId("input"), ({ files }, target) => load(target === byId("draws") ? "draws" : "input", files[0]));
for (const form of ["own", "telling"]) {
  byId(form).oninput = () => markStale(byId(`${form}-diagnosis`), "This is about the answers that you typed before.");
}
byId("doubt").toggleAttribute("open", Boolean(kept("telling-1") || kept("telling-2")));
read();
