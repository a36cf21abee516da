// Shows the very page that `replay` writes, over this one.
//
// The game is in this tab alone, so a link to a moment would lead nowhere. The moment is kept out of the address.

import { byId, make } from "../../src/report/replay/cells.js";
import { download, keep, kept } from "./fields.js";
import { ask } from "./library.js";
import { drawProblem } from "./report.js";

const theatre = /** @type {HTMLDialogElement} */ (byId("theatre"));
/** @type {Entry | null} */
let watched = JSON.parse(kept("watched") ?? "null");
/** In the form that the replay has in its address. */
let moment = kept("moment") ?? "";

/**
 * @param {Entry} entry
 * @param {Moment} start
 * @param {HTMLElement} result where to say why it cannot be shown
 */
export function watch(entry, { turn, board }, result) {
  const replay = ask("replay", entry);
  if ("problem" in replay) return result.replaceChildren(drawProblem(replay.problem));
  [watched, moment] = [entry, `turn=${turn}${board ? `&board=${board}` : ""}`];
  keep("watched", JSON.stringify(entry));
  // So that the browser's Back leaves the replay.
  history.pushState("watching", "");
  open(replay.html);
}

function noteMoment() {
  moment = theatre.querySelector("iframe")?.contentDocument?.body?.dataset.moment ?? moment;
  keep("moment", moment);
}

/** @param {string} html */
function open(html) {
  const atMoment = () => html.replace("<body>", `<body data-moment="${moment}">`);
  const frame = /** @type {HTMLIFrameElement} */ (make("iframe", ""));
  Object.assign(frame, { title: "The replay", srcdoc: atMoment() });
  frame.onload = () => {
    frame.focus();
    frame.contentDocument?.addEventListener("keydown", ({ key }) => {
      // If a board's working is open, Escape closes only that.
      if (key === "Escape" && !frame.contentDocument?.querySelector("dialog[open]")) leave();
    });
  };
  byId("save-replay").onclick = () => {
    noteMoment();
    download("replay.html", atMoment());
  };
  theatre.append(frame);
  theatre.showModal();
}

function leave() {
  if (history.state === "watching") history.back();
}

function followHistory() {
  noteMoment();
  theatre.querySelector("iframe")?.remove();
  theatre.close();
  const replay = watched && history.state === "watching" && ask("replay", watched);
  if (replay && "html" in replay) open(replay.html);
}

byId("leave").onclick = theatre.oncancel = leave;
window.onpopstate = followHistory;
window.addEventListener("beforeunload", noteMoment);
followHistory();
