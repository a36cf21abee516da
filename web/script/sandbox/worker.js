// The Worker: the library's check, and the program that it runs.

import init, { check } from "../../generated/library.js";
import { runJavaScript } from "./javascript.js";
import { startPython } from "./python.js";

/** @type {(news: News) => void} */
const tell = postMessage.bind(self);
/** @type {Output} */
const TIMED_OUT = { stdout: "", stderr: "", ending: "timed-out" };

/** @param {Job} job */
async function examine({ order, library, python, hung }) {
  await init({ module_or_path: library });
  const runProgram = python ? await startPython(python) : runJavaScript;
  /**
   * The check cannot wait for a promise. It is left when a run gives one, and begun again once that
   * has settled. It is the same each time, so it gets as far as before on these outputs.
   * @type {Map<string, string>}
   */
  const awaited = new Map();
  let [runs, games] = [0, 0];

  /** @param {Output} output */
  const finish = (output) => {
    tell({ running: null });
    return JSON.stringify(output);
  };
  for (;;) {
    /** @type {Map<string, number>} */
    const times = new Map();
    /** @param {string} task */
    const run = (task) => {
      if (hung.includes(task)) return JSON.stringify(TIMED_OUT);
      // A task is run again to see whether its output repeats, so each time has an output of its own.
      times.set(task, (times.get(task) ?? 0) + 1);
      const key = `${times.get(task)}${task}`;
      const known = awaited.get(key);
      if (known) return known;
      tell({ progress: `Run ${++runs}${games ? `, after ${games} test games` : ""}` });
      tell({ running: task });
      const output = runProgram(JSON.parse(task));
      if (output instanceof Promise) throw output.then((settled) => awaited.set(key, finish(settled)));
      return finish(output);
    };
    const progress = (/** @type {number} */ played) => {
      games = played;
    };
    try {
      return JSON.parse(check(JSON.stringify(order), { run, progress }));
    } catch (thrown) {
      if (!(thrown instanceof Promise)) throw thrown;
      await thrown;
    }
  }
}

self.onmessage = ({ data }) =>
  examine(data).then(
    (verdict) => tell({ verdict }),
    (error) => tell({ error: error.message ?? `${error}` }),
  );
