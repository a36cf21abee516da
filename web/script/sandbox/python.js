// Starts Pyodide from files that the page has fetched, since nothing can be fetched from here.

import harness from "./harness.py";

/** @param {ArrayBuffer} bytes */
const load = (bytes) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);

/**
 * @param {Record<string, ArrayBuffer>} files
 * @returns {Promise<(task: Task) => Output>}
 */
export async function startPython(files) {
  const folder = "https://python.invalid/";
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => {
    const file = files[`${url}`.replace(folder, "")];
    return new Response(file, { headers, status: file ? 200 : 404 });
  };
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await load(files["pyodide.mjs"]);
  const pyodide = await loadPyodide({
    indexURL: folder,
    createPyodideModule: (await load(files["pyodide.asm.mjs"])).default,
  });
  const run = pyodide.runPython(`${harness}\nrun`, { globals: pyodide.toPy({}), filename: "<harness>" });
  if (files["numpy.whl"]) {
    pyodide.unpackArchive(files["numpy.whl"], "wheel", { extractDir: "/lib/packages" });
    // Now, so that the first run is not timed for it.
    pyodide.runPython("import sys; sys.path.append('/lib/packages'); import numpy");
  }
  return (task) => JSON.parse(run(JSON.stringify(task)));
}
