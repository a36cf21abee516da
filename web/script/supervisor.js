// Has a program checked in a sandbox, and ends the sandbox if it falls silent.

import { make } from "../../src/report/replay/cells.js";
import { library, unpack } from "./library.js";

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

/** The sandbox ends a slow run itself. These are the seconds that it gets beyond that, and for its start. */
const GRACE = 30;
const START = 120;

export const canLoadPython = location.protocol !== "file:";
/** @type {Record<string, ArrayBuffer>} */
const fetched = {};

/** @param {boolean} withNumPy */
async function fetchPython(withNumPy) {
  if (!canLoadPython) {
    throw new Error("a page that is opened from disk cannot load Python. Open it from a web server instead.");
  }
  const names = PYTHON_FILES.filter((name) => name !== "numpy.whl" || withNumPy);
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
 * @param {Job} job
 * @param {AbortSignal} signal
 * @param {(text: string) => void} tell
 * @returns {Promise<Verdict>}
 */
async function inSandbox(job, signal, tell) {
  const code = await unpack(WORKER).text();
  signal.throwIfAborted();
  const frame = /** @type {HTMLIFrameElement} */ (make("iframe", ""));
  const { port1, port2 } = new MessageChannel();
  let timer = 0;
  const outcome = new Promise((resolve, reject) => {
    /** @type {(seconds: number, what: string) => void} */
    const allow = (seconds, what) => {
      clearTimeout(timer);
      timer = setTimeout(() => reject(new Error(`${what} after ${Math.round(seconds)} seconds.`)), 1000 * seconds);
    };
    allow(START, "the sandbox had not started");
    signal.onabort = () => reject(signal.reason);
    port1.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
      if ("verdict" in data) return resolve(data.verdict);
      if ("error" in data) return reject(new Error(data.error));
      tell(data.progress);
      allow(data.seconds + GRACE, "the program was still running on one game");
    };
  });
  frame.onload = () => frame.contentWindow?.postMessage([code, job], "*", [port2]);
  document.body.append(Object.assign(frame, { hidden: true, sandbox: "allow-scripts", srcdoc: FRAME }));
  return outcome.finally(() => {
    clearTimeout(timer);
    port1.close();
    frame.remove();
  });
}

/**
 * @param {Order} order
 * @param {AbortSignal} signal
 * @param {(text: string) => void} tell hears how far it is
 */
export async function check(order, signal, tell) {
  const isPython = !order.program.endsWith("js");
  tell(isPython ? "Starting Python" : "Starting");
  const sources = Object.entries(order.files).filter(([path]) => /\.(py|ipynb)$/.test(path));
  const python = isPython ? await fetchPython(sources.some(([, bytes]) => bytes.includes("numpy"))) : null;
  return inSandbox({ order, library, python }, signal, tell);
}
