// `fs` and `fs/promises`, on the files in memory.

import { Buffer } from "buffer/";
import paths from "path-browserify";
import { Readable } from "./streams.js";

/** @param {URL | string} url */
export const fileURLToPath = (url) => decodeURIComponent(new URL(url).pathname);

/** @param {any} options */
const encodingOf = (options) => (typeof options === "string" ? options : options?.encoding);

/**
 * @param {Machine} machine
 * @param {{cwd(): string}} process
 * @param {ReturnType<typeof import("./loop.js").eventLoop>} loop
 */
export function fileSystem({ files, task, write, lack }, process, { later }) {
  /** @param {URL | string} name */
  const place = (name) => paths.resolve(process.cwd(), name instanceof URL ? fileURLToPath(name) : name);
  /** @param {string} name */
  const below = (name) => {
    const start = paths.join(place(name), "/");
    return [...files.keys()].filter((path) => path.startsWith(start)).map((path) => path.slice(start.length));
  };
  /** Standard input can be read only once. */
  const unread = [task.stdin];
  /** @param {URL | string | 0} name */
  const bytesOf = (name) => {
    if (name === 0 || name === "/dev/stdin") return Buffer.from(unread.pop() ?? "", "latin1");
    const bytes = files.get(place(name));
    if (bytes) return Buffer.from(bytes);
    const message = `ENOENT: no such file or directory, open '${name instanceof URL ? place(name) : name}'`;
    throw Object.assign(new Error(message), { code: "ENOENT" });
  };

  /** Each of these comes in three forms: at once, with a callback, and as a promise. @type {Record<string, Callback>} */
  const calls = {
    readFile: (name, options) => (encodingOf(options) ? bytesOf(name).toString(encodingOf(options)) : bytesOf(name)),
    writeFile: (name, data) =>
      name === 1 || name === "/dev/stdout"
        ? write("stdout", `${data}`)
        : void files.set(place(name), Buffer.from(data)),
    appendFile: (name, data) => calls.writeFile(name, `${files.get(place(name)) ?? ""}${data}`),
    readdir: (name) => [...new Set(below(name).map((path) => path.split("/")[0]))].sort(),
    // A folder exists as soon as a file is in it.
    mkdir() {},
  };
  /** @type {Record<string, Callback>} */
  const promises = {};
  /** @type {Record<string, unknown>} */
  const fs = {
    existsSync: (/** @type {string} */ name) => files.has(place(name)) || below(name).length > 0,
    /** @type {Callback} */
    createReadStream: (name, options) => new Readable(() => bytesOf(name), later, lack, encodingOf(options)),
  };
  for (const [name, call] of Object.entries(calls)) {
    fs[`${name}Sync`] = call;
    promises[name] = async (...values) => call(...values);
    fs[name] = (/** @type {any[]} */ ...values) => {
      const callback = values.pop();
      try {
        later(callback, 0, null, call(...values));
      } catch (error) {
        later(callback, 0, error);
      }
    };
  }
  return { fs, promises, stdin: Object.assign(new Readable(() => bytesOf(0), later, lack), { fd: 0 }) };
}
