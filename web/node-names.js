// For each module of Node.js, its names and whether each is a function. So the page knows what it lacks.

import { builtinModules, createRequire } from "node:module";

const require = createRequire(import.meta.url);
// Some modules warn when they are loaded.
process.removeAllListeners("warning");

function namesIn(exports) {
  const names = Object.keys(exports).filter((name) => !name.startsWith("_"));
  return Object.fromEntries(names.map((name) => [name, typeof exports[name] === "function"]));
}

const modules = builtinModules.filter((name) => /^[a-z][\w/]*$/.test(name));
export const NODE_NAMES = Object.fromEntries(modules.map((name) => [name, namesIn(require(name))]));
