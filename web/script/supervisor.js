// Has a program checked in a sandbox, and ends the sandbox when a run takes too long.

import { make } from "../../src/report/replay/cells.js";
import { library } from "./library.js";

/**
 * A Worker inherits the policy of the document that starts it. This one allows no request at all,
 * and its frame has no origin, so there is no storage to reach either.
 */
const FRAME = `<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:">
<script>onmessage = ({ data: [code, job], ports: [port] }) => {
  const worker = new Worker("data:text/javascript," + encodeURIComponent(code), { type: "module" });
  worker.onmessage = ({ data }) => port.postMessage(data);
  worker.onerror = ({ message }) => port.postMessage({ error: message ?? "this browser cannot start the sandbox." });
  onpagehide = () => worker.terminate();
  worker.postMessage(job);
};</script>`;

export const canLoadPython = location.protocol !== "file:";
/** @type {Record<string, ArrayBuffer>} */
const fetched = {};

/** @param {string} source */
async function fetchPython(source) {
  if (!canLoadPython) {
    throw new Error("a page that is opened from disk cannot load Python. Open it from a web server instead.");
  }
  const names = PYTHON_FILES.filter((name) => name !== "numpy.whl" || source.includes("numpy"));
  const load = async (/** @type {string} */ name) => {
    if (!fetched[name]) {
      const response = await fetch(`python/${name}`);
      if (!response.ok) throw new Error(`python/${name} is missing from the page's folder.`);
      fetched[name] = await response.arrayBuffer();
    }
    return [name, fetched[name]];
  };
  return Object.fromEntries(await Promise.all(names.map(load)));
}

/**
 * Gives the verdict, or else the task that the program hung on.
 * @param {Job} job
 * @param {AbortSignal} signal
 * @param {(text: string) => void} tell
 * @returns {Promise<Verdict | string>}
 */
function attempt(job, signal, tell) {
  signal.throwIfAborted();
  const frame = /** @type {HTMLIFrameElement} */ (make("iframe", ""));
  const { port1, port2 } = new MessageChannel();
  let timer = 0;
  const outcome = new Promise((resolve, reject) => {
    signal.onabort = () => reject(signal.reason);
    port1.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
      if ("verdict" in data) return resolve(data.verdict);
      if ("error" in data) return reject(new Error(data.error));
      if ("progress" in data) return tell(data.progress);
      clearTimeout(timer);
      if (data.running) timer = setTimeout(resolve, 1000 * job.order.seconds, data.running);
    };
  });
  frame.onload = () => frame.contentWindow?.postMessage([WORKER, job], "*", [port2]);
  document.body.append(Object.assign(frame, { hidden: true, sandbox: "allow-scripts", srcdoc: FRAME }));
  return outcome.finally(() => {
    clearTimeout(timer);
    port1.close();
    frame.remove();
  });
}

/**
 * A running program can only be ended with its Worker, and the check ends with it. So the check
 * then starts over, knowing which runs not to try again.
 * @param {Order} order
 * @param {AbortSignal} signal
 * @param {(text: string) => void} tell hears how far it is
 */
export async function check(order, signal, tell) {
  const isPython = !order.name.endsWith("js");
  tell(isPython ? "Starting Python" : "Starting");
  /** @type {Job} */
  const job = { order, library, python: isPython ? await fetchPython(order.source) : null, hung: [] };
  for (;;) {
    const outcome = await attempt(job, signal, tell);
    if (typeof outcome !== "string") return outcome;
    job.hung.push(outcome);
    tell("That run took too long. Starting again");
  }
}
