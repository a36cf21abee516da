// Finds and runs the files of a JavaScript program, for `require` and for `import`.

import paths from "path-browserify";
import { compile } from "./compile.js";

/** What `require` tries after a name. `import` needs the whole name. */
const ENDINGS = ["", ".js", ".json", ".cjs", ".mjs", "/index.js"];

/** @typedef {{filename: string, path: string, exports: any, isModule: boolean}} Module */

/**
 * @param {Machine} machine
 * @param {ReturnType<typeof import("./node/index.js").standIns>} node
 */
export function modules(machine, { builtIn, globals }) {
  const { files } = machine;
  /** @type {Map<string, Module>} */
  const loaded = new Map();
  /** In a stack, each file goes by its index here. @type {string[]} */
  const sources = [];
  /** @param {string} path */
  const read = (path) => `${files.get(path) ?? ""}`;

  /**
   * What a file's name or its package says, if anything.
   * @param {string} path
   * @returns {boolean | undefined}
   */
  function isModule(path) {
    if (/\.[cm]js$/.test(path)) return path.endsWith("mjs");
    const manifest = paths.join(path, "../package.json");
    if (files.has(manifest)) return /"type"\s*:\s*"module"/.test(read(manifest)) || undefined;
    return path === "/" ? undefined : isModule(paths.dirname(path));
  }

  /**
   * @param {string} name
   * @param {string} importer
   */
  function find(name, importer, endings = ENDINGS) {
    const stem = paths.resolve(paths.dirname(importer), name);
    const path = /^[./]/.test(name) && endings.map((ending) => stem + ending).find((path) => files.has(path));
    if (!path) throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
    return path;
  }

  /** @param {string} importer */
  function requireFrom(importer) {
    /** @param {string} name */
    const require = (name) => builtIn(name) ?? load(find(name, importer)).exports;
    const resolve = (/** @type {string} */ name) => find(name, importer);
    return Object.assign(require, { resolve, main: loaded.values().next().value });
  }

  /**
   * A module's exports, or a view of a script's as if it were a module.
   * @param {string} name
   * @param {string} importer
   */
  function namespace(name, importer) {
    const { exports, isModule } = builtIn(name)
      ? { exports: builtIn(name), isModule: false }
      : load(find(name, importer, [""]));
    return isModule
      ? exports
      : new Proxy({ ...exports }, { get: (_, key) => (key === "default" ? exports : exports[key]) });
  }

  /**
   * What the code of compile.js calls.
   * @param {Module} module
   */
  function helpers({ filename, path, exports }) {
    const imported = Object.create(null);
    /** @type {(to: object, name: string, get: () => unknown) => void} */
    const link = (to, name, get) => Object.defineProperty(to, name, { get, enumerable: true, configurable: true });
    /** @param {string} name */
    const from = (name) => namespace(name, filename);
    return {
      imported,
      tick: machine.tick,
      meta: { url: `file://${encodeURI(filename)}`, filename, dirname: path },
      import: async (/** @type {string} */ name) => from(name),
      /** @type {(name: string, get: () => unknown) => void} */
      give: (name, get) => link(exports, name, get),
      /** @param {string} name */
      giveAll(name) {
        const other = from(name);
        const names = Object.keys(other).filter((key) => key !== "default" && !(key in exports));
        for (const key of names) link(exports, key, () => other[key]);
      },
      /** @type {(name: string, key: string, local: string) => void} */
      take(name, key, local) {
        const other = from(name);
        if (key !== "*" && key !== "default" && !(key in other) && !builtIn(name)) {
          throw new SyntaxError(`The module '${name}' has no export named '${key}'`);
        }
        link(imported, local, () => (key === "*" ? other : other[key]));
      },
    };
  }

  /** @param {Module} module */
  function run(module) {
    const { filename, path, exports } = module;
    let code;
    try {
      code = compile(read(filename), isModule(filename));
    } catch (/** @type {any} */ error) {
      const stack = `program-file-${sources.push(filename) - 1}:${error.loc?.line}`;
      throw Object.assign(new SyntaxError(error.message.replace(/ \(\d+:\d+\)$/, "")), { stack });
    }
    module.isModule = code.isModule;
    if (code.waits) machine.expectPromises();
    if (code.awaitsAtTop && loaded.size > 1) machine.lack("`await` at the top of an imported module");
    const forScripts = { require: requireFrom(filename), module, exports, __filename: filename, __dirname: path };
    const names = { ...globals, ...(code.isModule ? {} : forScripts), $page: helpers(module) };
    // `with` keeps each imported name up to date. The inner function lets the file declare any name itself.
    const head = code.isModule
      ? `with ($page.imported) return ${code.awaitsAtTop ? "async " : ""}function () { "use strict";`
      : "return function () {";
    const tail = `\n}}\n//# sourceURL=program-file-${sources.push(filename) - 1}`;
    const start = self.eval(`(${Object.keys(names)}) => { ${head}${code.body}${tail}`)(...Object.values(names));
    if (code.awaitsAtTop) start().catch(machine.crash);
    else start.call(code.isModule ? undefined : exports);
  }

  /** @param {string} filename */
  function load(filename) {
    const known = loaded.get(filename);
    if (known) return known;
    const module = { filename, path: paths.dirname(filename), exports: {}, isModule: false };
    loaded.set(filename, module);
    if (filename.endsWith(".json")) module.exports = JSON.parse(read(filename).replace(/^\uFEFF/, ""));
    else run(module);
    return module;
  }

  /**
   * As Node.js prints it, with the frames that are the program's own.
   * @param {unknown} error
   */
  function describe(error) {
    if (!(error instanceof Error)) return `Uncaught error: ${error}\n`;
    const frames = [...(error.stack ?? "").matchAll(/program-file-(\d+):(\d+)/g)];
    const places = frames.map(([, index, line]) => ({ path: sources[Number(index)], line: Number(line) }));
    const quoted = places.slice(0, 1).map(({ path, line }) => `${path}:${line}\n${read(path).split("\n")[line - 1]}\n`);
    const callers = places.slice(1, 4).map(({ path, line }) => `    at ${path}:${line}\n`);
    return `${quoted.join("")}${error}\n${callers.join("")}`;
  }

  return { load, requireFrom, describe };
}
