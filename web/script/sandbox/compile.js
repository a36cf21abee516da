// Turns a JavaScript file into the body of a function, in which every line keeps its number.
//
// Imports and exports become calls on `$page`, which modules.js provides. Each loop gets a call too,
// because nothing else can stop an endless one without ending the whole Worker.

import { parse } from "acorn";
import { full, fullAncestor } from "acorn-walk";

/** @typedef {any} Node The kinds of node are too many to tell apart by type. */

const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const quote = JSON.stringify;
/** @param {Node} node */
const nameOf = (node) => node.name ?? node.value;

/**
 * As in Node.js, a file of unknown type is a module if it cannot be a script.
 * @param {string} source
 * @param {boolean | undefined} isModule
 * @returns {import("acorn").Program}
 */
function parsed(source, isModule) {
  try {
    const sourceType = isModule ? "module" : "script";
    return parse(source, { ecmaVersion: "latest", sourceType, allowReturnOutsideFunction: !isModule });
  } catch (error) {
    if (isModule !== undefined || !/\b(import|export|await)\b/.test(source)) throw error;
    return parsed(source, true);
  }
}

/**
 * The names that a declaration gives values to.
 * @param {Node} node
 * @returns {string[]}
 */
function declared(node) {
  if (node?.type === "Identifier") return [node.name];
  const lists = node?.declarations ?? node?.elements ?? node?.properties;
  const inner = node?.id ?? node?.left ?? node?.value ?? node?.argument;
  return (lists ?? (inner ? [inner] : [])).flatMap(declared);
}

/**
 * Throws acorn's SyntaxError, which has the line.
 * @param {string} text
 * @param {boolean | undefined} isModule undefined if neither its name nor its package says
 */
export function compile(text, isModule) {
  const source = text.replace(/^\uFEFF/, "").replace(/^#!/, "//");
  const tree = parsed(source, isModule);
  /** @type {[start: number, end: number, text: string][]} */
  const changes = [];
  // These statements go before the first line, since imports and exports are hoisted.
  /** @type {string[][]} */
  const [exports, imports] = [[], []];
  let waits = false;

  /** @type {(start: number, end: number, text?: string) => void} */
  const replace = (start, end, text = ";") =>
    changes.push([start, end, text + source.slice(start, end).replace(/[^\n]/g, "")]);
  /** @type {(name: string, local: string) => void} */
  const give = (name, local) => exports.push(`$page.give(${quote(name)}, () => ${local});`);
  /** @type {(node: Node, name: string, local: string) => void} */
  const take = (node, name, local) => imports.push(`$page.take(${node.source.raw}, ${quote(name)}, ${quote(local)});`);
  /** @type {(node: Node, name: string, as: string) => void} */
  const passOn = (node, name, as) => {
    const local = `$passed${imports.length}`;
    take(node, name, local);
    give(as, local);
  };

  /** @param {Node} node */
  const rewriteExport = (node) => {
    const { type, start, end, declaration } = node;
    if (type === "ExportAllDeclaration") {
      if (node.exported) passOn(node, "*", nameOf(node.exported));
      else imports.push(`$page.giveAll(${node.source.raw});`);
      replace(start, end);
    } else if (type === "ExportDefaultDeclaration") {
      const name = declaration.type.endsWith("Declaration") && declaration.id?.name;
      give("default", name || "$default");
      replace(start, source.indexOf("default", start) + "default".length, name ? ";" : ";const $default =");
      replace(end, end);
    } else if (declaration) {
      for (const name of declared(declaration)) give(name, name);
      replace(start, declaration.start);
    } else {
      for (const { local, exported } of node.specifiers) {
        if (node.source) passOn(node, nameOf(local), nameOf(exported));
        else give(nameOf(exported), local.name);
      }
      replace(start, end);
    }
  };

  full(tree, (/** @type {Node} */ node) => {
    const { type, start, end } = node;
    waits ||= node.async || node.await || /^(Await|Import)Expression$/.test(type);
    waits ||= ["then", "catch", "finally"].includes(node.property?.name);
    if (LOOP.test(type)) replace(node.body.start, node.body.start, " if ($page.tick()); else ");
    if (type === "ImportExpression") replace(start, start + "import".length, "$page.import");
    if (type === "MetaProperty" && node.meta.name === "import") replace(start, end, "$page.meta");
    if (/^Export.*Declaration$/.test(type)) rewriteExport(node);
    if (type === "ImportDeclaration") {
      take(node, "*", "$unused");
      for (const { type, imported, local } of node.specifiers) {
        take(node, imported ? nameOf(imported) : type === "ImportDefaultSpecifier" ? "default" : "*", local.name);
      }
      replace(start, end);
    }
  });

  let [body, done] = ["", 0];
  for (const [start, end, text] of changes.sort((one, other) => one[0] - other[0] || one[1] - other[1])) {
    body += source.slice(done, start) + text;
    done = end;
  }
  body = [...exports, ...imports, body, source.slice(done)].join("");
  return { body, isModule: tree.sourceType === "module", waits, awaitsAtTop: awaitsAtTop(tree) };
}

/** @param {import("acorn").Program} tree */
function awaitsAtTop(tree) {
  let awaits = false;
  fullAncestor(tree, (/** @type {Node} */ node, _, ancestors) => {
    if (node.type === "AwaitExpression" || node.await) awaits ||= !ancestors.some((it) => it.type.includes("Function"));
  });
  return awaits;
}
