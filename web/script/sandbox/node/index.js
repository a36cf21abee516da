// As much of Node.js as solvers use. A test holds it against the real one.

import { Buffer } from "buffer/";
import { EventEmitter } from "events/";
import { format, inspect } from "node-inspect-extracted";
import paths from "path-browserify";
import { fileSystem, fileURLToPath } from "./fs.js";
import { eventLoop } from "./loop.js";
import { Lines } from "./streams.js";

/** @param {unknown} value */
const whole = (value) => inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null, sorted: true });

/** @param {boolean} isOn */
function assertions(isOn) {
  /** @type {Callback} */
  const ok = (holds, message = "an assertion failed") => {
    if (isOn && !holds) throw Object.assign(new Error(message), { name: "AssertionError" });
  };
  /** @type {(test: (one: unknown, other: unknown) => boolean) => Callback} */
  const comparing = (test) => (one, other) => ok(test(one, other), `${inspect(one)} is not ${inspect(other)}`);
  const deepEqual = comparing((one, other) => whole(one) === whole(other));
  // biome-ignore lint/suspicious/noDoubleEquals: that is what this assertion does
  const equal = comparing((one, other) => one == other);
  return Object.assign(ok, { ok, equal, strictEqual: comparing(Object.is), deepEqual, deepStrictEqual: deepEqual });
}

/** @param {Machine} machine */
function makeConsole({ write }) {
  /** @type {(stream: "stdout" | "stderr") => Callback} */
  const printer =
    (stream) =>
    (...values) =>
      write(stream, `${format(...values)}\n`);
  const [log, error] = [printer("stdout"), printer("stderr")];
  /** @type {Callback} */
  const assert = (holds, ...values) =>
    holds || error(values.length ? "Assertion failed:" : "Assertion failed", ...values);
  const dir = (/** @type {unknown} */ value) => log(inspect(value));
  // Timers, counters and the like go to the browser's own console, since they hold no answer.
  return { ...console, log, info: log, debug: log, group: log, table: log, dir, error, warn: error, assert };
}

/**
 * @param {Machine} machine
 * @param {ReturnType<typeof eventLoop>} loop
 */
function makeProcess({ task, write, exit }, { nextTick }) {
  let [folder, isExiting] = [task.folder, false];
  const nanoseconds = () => Math.round(performance.now() * 1e6);
  /** @param {"stdout" | "stderr"} stream */
  const output = (stream) => ({ write: (/** @type {unknown} */ text) => write(stream, `${text}`) });
  const hrtime = ([seconds, rest] = [0, 0]) => {
    const since = nanoseconds() - seconds * 1e9 - rest;
    return [Math.floor(since / 1e9), since % 1e9];
  };
  const process = Object.assign(new EventEmitter(), {
    argv: ["node", paths.resolve(folder, task.program), ...task.arguments],
    env: {},
    platform: "linux",
    exitCode: 0,
    nextTick,
    stdout: output("stdout"),
    stderr: output("stderr"),
    hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
    cwd: () => folder,
    /** @param {string} to */
    chdir(to) {
      folder = paths.resolve(folder, to);
    },
    /** @param {number} [status] */
    exit(status) {
      const wasExiting = isExiting;
      isExiting = true;
      if (!wasExiting) process.emit("exit", status ?? process.exitCode);
      exit(Number(status ?? process.exitCode) | 0);
    },
  });
  return process;
}

/** @param {Machine} machine */
export function standIns(machine) {
  const loop = eventLoop();
  const process = makeProcess(machine, loop);
  const { fs, promises, stdin } = fileSystem(machine, process, loop);

  /**
   * Fills in each name that Node.js has and the page has not. Using one ends the check, so that
   * the program is not blamed.
   * @param {string} name
   * @param {any} standIn
   */
  function completed(name, standIn = {}) {
    for (const [key, isFunction] of Object.entries(NODE_NAMES[name])) {
      const lack = () => machine.lack(`${name}.${key} of Node.js`);
      // A function may be imported and never called.
      const missing = isFunction ? { value: new Proxy(Object, { apply: lack, construct: lack }) } : { get: lack };
      if (!(key in standIn)) Object.defineProperty(standIn, key, { ...missing, configurable: true });
    }
    return standIn;
  }
  /** @type {Callback} */
  const createInterface = (options, output) => new Lines(options.input ? options : { input: options, output });
  /** @type {Callback} */
  const promisify =
    (call) =>
    (/** @type {unknown[]} */ ...values) =>
      new Promise((resolve, reject) =>
        call(...values, /** @type {Callback} */ (bad, good) => (bad ? reject(bad) : resolve(good))),
      );
  const assert = assertions(machine.task.asserts);
  const path = { ...paths, resolve: /** @type {Callback} */ (...parts) => paths.resolve(process.cwd(), ...parts) };

  /** @type {Record<string, () => unknown>} */
  const makers = {
    assert: () => Object.assign(assert, { strict: assert }),
    "assert/strict": () => assert,
    buffer: () => ({ Buffer }),
    console: () => globals.console,
    events: () => class extends EventEmitter {},
    fs: () => ({ ...fs, promises: builtIn("fs/promises") }),
    "fs/promises": () => promises,
    module: () => ({
      createRequire: (/** @type {string} */ url) => machine.requireFrom(fileURLToPath(new URL(url, "file:///"))),
    }),
    os: () => ({ EOL: "\n", platform: () => "linux" }),
    path: () => path,
    perf_hooks: () => ({ performance }),
    process: () => Object.assign(process, { stdin, getBuiltinModule: builtIn }),
    readline: () => ({ createInterface, promises: builtIn("readline/promises") }),
    "readline/promises": () => ({ createInterface }),
    timers: () => ({ ...loop.timers }),
    url: () => ({
      URL,
      fileURLToPath,
      pathToFileURL: (/** @type {string} */ name) => new URL(`file://${path.resolve(name)}`),
    }),
    util: () => ({ format, inspect, promisify, TextDecoder, TextEncoder }),
  };
  const made = new Map();
  /**
   * Undefined if Node.js has no such module.
   * @param {string} wanted
   * @returns {any}
   */
  function builtIn(wanted) {
    const name = wanted.replace(/^node:/, "");
    if (Object.hasOwn(NODE_NAMES, name) && !made.has(name)) made.set(name, completed(name, makers[name]?.()));
    return made.get(name);
  }

  const globals = { ...loop.timers, process, Buffer, global: self, console: makeConsole(machine) };
  builtIn("process");
  return { builtIn, globals, loop };
}
