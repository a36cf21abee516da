// The Worker: the library's check, and the program that it runs.

import paths from "path-browserify";
import init, { check } from "../../generated/library.js";
import { runJavaScript } from "./javascript.js";
import { startPython } from "./python.js";

/** Where the visitor's files lie. */
const TOP = "/project";

/** @type {(news: News) => void} */
const tell = postMessage.bind(self);
const seconds = () => performance.now() / 1000;

/** @param {Job} job */
async function examine({ order, library, python }) {
  await init({ module_or_path: library });
  const runProgram = python ? await startPython(python) : runJavaScript;
  const own = new Map(Object.entries(order.files).map(([path, bytes]) => [paths.join(TOP, path), bytes]));
  /** @type {string[]} */
  let served = [];
  let [runs, step] = [0, "finding the way in"];

  /**
   * Adds the files that must be put back, and makes each path absolute.
   * @param {Task} task
   * @returns {Task}
   */
  function placed(task) {
    const folder = paths.join(TOP, task.folder);
    const earlier = new Map(task.afresh ? own : served.map((path) => [path, own.get(path) ?? ""]));
    const games = new Map(task.files.map(([path, bytes]) => [paths.resolve(folder, path), bytes]));
    served = [...games.keys()];
    return { ...task, folder, files: [...new Map([...earlier, ...games])] };
  }

  /**
   * It gives a promise as soon as one of the runs does.
   * @param {Task[]} tasks
   * @param {TimedOutput[]} outputs of those that have been run
   * @returns {string | Promise<string>}
   */
  function runAll(tasks, outputs = []) {
    if (outputs.length === tasks.length || outputs.at(-1)?.ending === "timed-out") return JSON.stringify(outputs);
    const task = placed(tasks[outputs.length]);
    tell({ progress: `Run ${++runs}: ${step}`, seconds: task.seconds });
    const started = seconds();
    /** @param {Output} output */
    const goOn = ({ stdout, stderr, ending }) => {
      if (typeof ending === "object" && "lacks" in ending) {
        throw new Error(`the page lacks ${ending.lacks}. The squid-bingo command can check this program.`);
      }
      // An error should name files as the visitor does.
      const errors = stderr.replaceAll(`${task.folder}/`, "").toWellFormed();
      const output = { stdout: stdout.toWellFormed(), stderr: errors, ending, started, ended: seconds() };
      return runAll(tasks, [...outputs, output]);
    };
    const output = runProgram(task);
    return output instanceof Promise ? output.then(goOn) : goOn(output);
  }

  // The check cannot wait for a promise. It is left when a run gives one, and begun again once that
  // has settled. It asks for the same runs each time, so their outputs are kept in a journal.
  /** @type {string[]} */
  const journal = [];
  // Outputs can be large, so none is kept before the first promise shows that it is needed.
  let isRecording = false;
  for (;;) {
    let calls = 0;
    const sandbox = {
      tell(/** @type {string} */ progress) {
        step = progress;
      },
      run(/** @type {string} */ tasks) {
        if (calls < journal.length) return journal[calls++];
        const outputs = runAll(JSON.parse(tasks));
        if (outputs instanceof Promise) throw outputs;
        if (isRecording) calls = journal.push(outputs);
        return outputs;
      },
    };
    try {
      return JSON.parse(check(JSON.stringify(order), sandbox));
    } catch (thrown) {
      if (!(thrown instanceof Promise)) throw thrown;
      const outputs = await thrown;
      if (isRecording) journal.push(outputs);
      isRecording = true;
    }
  }
}

self.onmessage = ({ data }) =>
  examine(data).then(
    (verdict) => tell({ verdict }),
    (error) => tell({ error: error.message ?? `${error}` }),
  );
