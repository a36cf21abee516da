// Runs a pasted program as Node.js would, with the stand-ins of node.js.

import { standIns } from "./node.js";

const WAITS = /\b(async|await|Promise)\b|\.then\b/;
/** Thrown to leave a program that has ended. */
const ENDED = Symbol("ended");
const pause = () => new Promise((resolve) => setTimeout(resolve));

/**
 * Turns a module's imports and exports into what a function may hold. Every line keeps its number.
 * @param {string} source
 */
function asScript(source) {
  /** @type {(all: string, names: string | undefined, module: string) => string} */
  const declare = (all, names = "", module) => {
    const bindings = names.replace(/\*\s*as\s/, "").match(/\{[^}]*\}|[\w$]+/g) ?? ["{}"];
    const lines = bindings.map((to) => `const ${to.replace(/\sas\s/g, ":")} = require(${module});`);
    return lines.join("").replaceAll("\n", " ") + "\n".repeat(all.split("\n").length - 1);
  };
  return source
    .replace(/^#!/, "//")
    .replace(/^import\b\s*(?:([\w$\s,*{}]+?)\s*from\s*)?("[^"]+"|'[^']+')/gm, declare)
    .replace(/^export +default\b/gm, "module.exports =")
    .replace(/^export\b/gm, "")
    .replaceAll("import.meta", "module.meta");
}

/**
 * As Node.js prints it, with the frames that are the program's own.
 * @param {unknown} error
 * @param {Task} task
 */
function describe(error, { name, source }) {
  if (!(error instanceof Error)) return `Uncaught error: ${error}\n`;
  const texts = source.split("\n");
  const frames = [...(error.stack ?? "").matchAll(/pasted-program:(\d+)/g)];
  const lines = frames.map(([, line]) => Number(line)).filter((line) => line <= texts.length);
  if (error instanceof SyntaxError && lines.length === 0) {
    // Its line is in no stack. Only a report of the error has it.
    self.onerror = (_message, _file, line) => lines.push(line ?? 1) > 0;
    reportError(error);
  }
  const quoted = lines.length ? `${name}:${lines[0]}\n${texts[lines[0] - 1] ?? ""}\n` : "";
  const callers = lines.slice(1, 4).map((line) => `    at ${name}:${line}\n`);
  return `${quoted}${error}\n${callers.join("")}`;
}

/**
 * Only a program that may wait for a promise gives one.
 * @param {Task} task
 * @returns {Output | Promise<Output>}
 */
export function runJavaScript(task) {
  const printed = { stdout: "", stderr: "" };
  /** @type {Output["ending"] | undefined} */
  let ending;
  const globalsBefore = new Set(Object.keys(self));

  /** @param {Output["ending"]} how */
  const end = (how) => {
    ending ??= how;
    throw ENDED;
  };
  /** @param {unknown} error */
  const crash = (error) => {
    if (!ending) printed.stderr += describe(error, task);
    ending ??= { status: 1 };
  };
  const { globals, nextCallback } = standIns(task, {
    exit: (status) => end({ status }),
    write(stream, text) {
      if (ending) throw ENDED;
      printed[stream] += text;
      if (printed[stream].length > task.room) end("flooded");
    },
  });
  const waits = WAITS.test(task.source);
  const start = () => {
    // The inner function lets the program declare the same names itself.
    const [head, tail] = [`(${Object.keys(globals)}) => (${waits ? "async " : ""}() => {`, "\n})()"];
    const program = self.eval(`${head}${asScript(task.source)}${tail}\n//# sourceURL=pasted-program`);
    program(...Object.values(globals))?.catch?.(crash);
  };
  /** @param {(() => void) | undefined} callback */
  const step = (callback) => {
    if (!callback || ending) return false;
    try {
      callback();
    } catch (error) {
      crash(error);
    }
    return true;
  };
  const finish = () => {
    // A variable that was never declared would last into the next run.
    for (const name of Object.keys(self)) if (!globalsBefore.has(name)) Reflect.deleteProperty(self, name);
    ending ??= { status: 0 };
    return { ...printed, ending };
  };

  self.onunhandledrejection = (event) => {
    event.preventDefault();
    crash(event.reason);
  };
  step(start);
  if (!waits) {
    while (step(nextCallback()));
    return finish();
  }
  return (async () => {
    do await pause();
    while (step(nextCallback()));
    // A rejection is reported a moment late.
    await pause();
    return finish();
  })();
}
