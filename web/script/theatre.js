// Shows the very page that `replay` writes, over this one. That page keeps the address up to date.

import { byId, make } from "../../src/report/replay/cells.js";
import { download, keep, kept } from "./fields.js";
import { ask } from "./library.js";
import { drawProblem } from "./report.js";

const theatre = /** @type {HTMLDialogElement} */ (byId("theatre"));
/** @type {Entry | null} */
let watched = JSON.parse(kept("watched") ?? "null");

/**
 * @param {Entry} entry
 * @param {Moment} moment
 * @param {HTMLElement} result where to say why it cannot be shown
 */
export function watch(entry, { turn, board }, result) {
  const replay = ask("replay", entry);
  if ("problem" in replay) return result.replaceChildren(drawProblem(replay.problem));
  watched = entry;
  keep("watched", JSON.stringify(entry));
  history.pushState("watching", "", `#turn=${turn}${board ? `&board=${board}` : ""}`);
  open(replay.html);
}

/** @param {string} html */
function open(html) {
  const frame = Object.assign(make("iframe", ""), { title: "The replay", srcdoc: html });
  frame.onload = () => frame.focus();
  byId("save-replay").onclick = () => download("replay.html", html);
  theatre.append(frame);
  theatre.showModal();
}

function followAddress() {
  theatre.querySelector("iframe")?.remove();
  theatre.close();
  const replay = watched && location.hash.startsWith("#turn=") && ask("replay", watched);
  if (replay && "html" in replay) open(replay.html);
}

byId("leave").onclick = theatre.oncancel = () => {
  if (history.state === "watching") return history.back();
  history.replaceState(null, "", location.href.split("#")[0]);
  followAddress();
};
window.onpopstate = followAddress;
followAddress();
