// As much of Node.js as solvers use. Every file, and standard input, holds the game.

/** @typedef {(...values: any[]) => any} Callback */

/**
 * @param {any} value
 * @returns {string}
 */
function inspect(value, depth = 0) {
  if (typeof value === "string" && depth > 0) return `'${value}'`;
  if (value === null || typeof value !== "object" || value instanceof Error) return String(value);
  if (depth > 2) return "[Object]";
  if (Symbol.iterator in value) return `[ ${Array.from(value, (item) => inspect(item, depth + 1)).join(", ")} ]`;
  const entries = Object.entries(value).map(([key, item]) => `${key}: ${inspect(item, depth + 1)}`);
  return `{ ${entries.join(", ")} }`;
}

/** @param {any[]} values */
function format(...values) {
  const fillIn = (/** @type {string} */ slot) => (values.length ? inspect(values.shift()) : slot);
  const first = typeof values[0] === "string" ? [values.shift().replace(/%[sdifoOj]/g, fillIn)] : [];
  return [...first, ...values.map((value) => inspect(value))].join(" ");
}

const join = (/** @type {string[]} */ ...parts) => parts.join("/");
const path = {
  sep: "/",
  join,
  resolve: join,
  normalize: join,
  dirname: (/** @type {string} */ name) => name.replace(/\/[^/]*$/, ""),
  basename: (/** @type {string} */ name) => name.replace(/.*\//, ""),
};

/** @param {boolean} isOn */
function assertions(isOn) {
  /** @type {Callback} */
  const ok = (holds, message = "an assertion failed") => {
    if (isOn && !holds) throw Object.assign(new Error(message), { name: "AssertionError" });
  };
  /** @type {Callback} */
  const equal = (one, other) => ok(inspect(one) === inspect(other), `${inspect(one)} is not ${inspect(other)}`);
  return Object.assign(ok, { ok, strict: ok, equal, strictEqual: equal, deepEqual: equal, deepStrictEqual: equal });
}

/**
 * @param {Task} task
 * @param {{write(stream: "stdout" | "stderr", text: string): void, exit(status: number): void}} host
 */
export function standIns({ name, game, asserts, ...task }, { write, exit }) {
  // Timers take no time: they only set the order of the callbacks.
  /** @type {Set<{due: number, callback: Callback, every?: number}>} */
  const timers = new Set();
  let now = 0;
  /** @type {(callback: Callback, delay?: number, ...values: unknown[]) => {due: number}} */
  const later = (callback, delay = 0, ...values) => {
    const timer = { due: now + delay, callback: () => callback(...values) };
    timers.add(timer);
    return timer;
  };
  /** @type {Callback} */
  const cancel = (timer) => timers.delete(timer);
  const nextCallback = () => {
    if (timers.size === 0) return undefined;
    const timer = [...timers].reduce((first, other) => (other.due < first.due ? other : first));
    now = timer.due;
    if (timer.every) timer.due += timer.every;
    else timers.delete(timer);
    return timer.callback;
  };

  /**
   * Sends each item as an event of this name to those who listen, and then ends.
   * @param {string} event
   * @param {unknown[]} items
   */
  const stream = (event, items) => {
    /** @type {Record<string, Callback[]>} */
    const listeners = {};
    /** @type {(name: string, ...values: unknown[]) => unknown} */
    const emit = (name, ...values) => listeners[name]?.map((listener) => listener(...values));
    const flow = () => {
      for (const item of items) emit(event, item);
      emit("end");
      emit("close");
    };
    /** @type {(name: string, listener: Callback) => unknown} */
    const on = (name, listener) => {
      if (Object.keys(listeners).length === 0) later(flow);
      listeners[name] = [...(listeners[name] ?? []), listener];
      return source;
    };
    const same = () => source;
    const iterate = async function* () {
      yield* items;
    };
    /** @type {object} */
    const source = {
      fd: 0,
      on,
      once: on,
      setEncoding: same,
      resume: same,
      close: same,
      [Symbol.asyncIterator]: iterate,
    };
    return source;
  };

  /** @type {Callback} */
  const read = (_path, options) =>
    typeof (options?.encoding ?? options) === "string"
      ? game
      : Object.assign(new TextEncoder().encode(game), { toString: () => game });
  const nothing = () => {};
  const promises = { readFile: async (/** @type {unknown[]} */ ...how) => read(...how), writeFile: async () => {} };
  const process = {
    argv: ["node", `/day4/${name}`, ...task.arguments],
    env: {},
    platform: "linux",
    cwd: () => "/day4",
    exit: (status = 0) => exit(Number(status) | 0),
    hrtime: Object.assign(() => [0, 0], { bigint: () => 0n }),
    nextTick: later,
    stdin: stream("data", [game]),
    stdout: { write: (/** @type {unknown} */ text) => write("stdout", `${text}`) },
    stderr: { write: (/** @type {unknown} */ text) => write("stderr", `${text}`) },
  };
  /** @type {Record<string, unknown>} */
  const modules = {
    assert: assertions(asserts),
    "assert/strict": assertions(asserts),
    events: { once: /** @type {Callback} */ (source, event) => new Promise((resolve) => source.on(event, resolve)) },
    fs: {
      promises,
      readFileSync: read,
      readFile: /** @type {Callback} */ (...how) => later(how.pop(), 0, null, read(...how)),
      createReadStream: () => stream("data", [game]),
      existsSync: () => true,
      writeFileSync: nothing,
    },
    "fs/promises": promises,
    os: { EOL: "\n" },
    path,
    perf_hooks: { performance },
    process,
    readline: { createInterface: () => stream("line", game.replace(/\r?\n$/, "").split(/\r?\n/)) },
    url: { fileURLToPath: String },
    util: { format, inspect: /** @type {Callback} */ (value) => inspect(value), promisify: () => promises.readFile },
  };
  const module = { exports: {}, meta: { url: `file:///day4/${name}`, dirname: "/day4", main: true } };
  /** @param {string} wanted */
  const require = (wanted) => {
    const found = modules[wanted.replace(/^node:/, "")];
    if (!found) throw new Error(`Cannot find module '${wanted}'`);
    return found;
  };
  /** @type {(stream: "stdout" | "stderr") => Callback} */
  const printer =
    (stream) =>
    (...values) =>
      write(stream, `${format(...values)}\n`);
  const [log, error] = [printer("stdout"), printer("stderr")];

  const globals = {
    require: Object.assign(require, { main: module, resolve: String }),
    module,
    exports: module.exports,
    process,
    global: self,
    __dirname: "/day4",
    __filename: `/day4/${name}`,
    console: { ...console, log, info: log, debug: log, dir: log, table: log, error, warn: error },
    setTimeout: later,
    setImmediate: later,
    setInterval: /** @type {Callback} */ (callback, every = 1) => Object.assign(later(callback, every), { every }),
    clearTimeout: cancel,
    clearInterval: cancel,
  };
  return { globals, nextCallback };
}
