// Starts Pyodide from files that the page has fetched, since nothing can be fetched from here.

import harness from "./harness.py";

const SIGINT = 2;
/** Python asks very often whether it is interrupted. Reading the clock each time would slow it down. */
const READ_CLOCK_EVERY = 64;

/** @param {ArrayBuffer} bytes */
const load = (bytes) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);

/** @param {Record<string, ArrayBuffer>} files */
async function startPyodide(files) {
  const folder = "https://python.invalid/";
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => {
    const file = files[`${url}`.replace(folder, "")];
    return new Response(file, { headers, status: file ? 200 : 404 });
  };
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await load(files["pyodide.mjs"]);
  const createPyodideModule = (await load(files["pyodide.asm.mjs"])).default;
  // If its WebAssembly cannot be loaded, Pyodide only logs the error, and then waits for ever.
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    console.warn = (logged) => logged instanceof Error && reject(logged);
  });
  return Promise.race([loadPyodide({ indexURL: folder, createPyodideModule }), failure]);
}

/**
 * @param {Record<string, ArrayBuffer>} files
 * @returns {Promise<(task: Task) => Output>}
 */
export async function startPython(files) {
  const pyodide = await startPyodide(files).catch((error) => {
    throw new Error(`Python could not start in this browser. Its error was: ${error?.message ?? error}`);
  });
  if (files["numpy.whl"]) {
    pyodide.unpackArchive(files["numpy.whl"], "wheel", { extractDir: "/lib/packages" });
    // Now, so that the first run is not timed for it.
    pyodide.runPython("import sys; sys.path.append('/lib/packages'); import numpy");
  }
  const run = pyodide.runPython(`${harness}\nrun`, { globals: pyodide.toPy({}), filename: "<harness>" });

  // Pyodide expects memory that another thread writes to, but a getter serves as well.
  let [deadline, asks] = [Infinity, 0];
  const signal = {
    get 0() {
      return ++asks % READ_CLOCK_EVERY === 0 && performance.now() > deadline ? SIGINT : 0;
    },
    set 0(_) {},
  };
  pyodide.setInterruptBuffer(/** @type {any} */ (signal));
  /** @param {number} seconds */
  const allow = (seconds) => {
    deadline = performance.now() + 1000 * seconds;
  };
  return (task) => JSON.parse(run(JSON.stringify(task), allow));
}
