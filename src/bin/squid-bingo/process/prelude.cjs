// Node.js runs this before each program that is checked.

const net = require("node:net");

// Node drops what a pipe has not yet taken when a program exits, unless it is made to wait.
for (const stream of [process.stdout, process.stderr]) {
  /** @type {any} */ (stream)._handle?.setBlocking?.(true);
}

// Node ignores the proxy variables. So a connection to the puzzle's site is reported to the check's
// proxy from here, and then fails.
// The check fills these in. Deno runs this file too, and may be forbidden to read the environment.
const [site, port] = ["<site>", "<port>"];
const connect = net.Socket.prototype.connect;

/** @param {any[]} details either options, or a port and a host */
net.Socket.prototype.connect = function (...details) {
  const [options, name] = details.flat();
  const host = `.${options?.host ?? (typeof name === "string" ? name : "")}`;
  if (!host.toLowerCase().replace(/\.$/, "").endsWith(`.${site}`)) return Reflect.apply(connect, this, details);
  const report = net.connect(Number(port), "127.0.0.1").end(`CONNECT ${site}:443 HTTP/1.1\r\n\r\n`);
  report.resume().on("close", () => this.destroy(new Error(`${site} is blocked by squid-bingo`)));
  // Until then, whatever the program writes waits.
  return Object.assign(this, { connecting: true });
};
