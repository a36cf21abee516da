import "./game.js";
import "./program.js";

document.querySelector("main")?.removeAttribute("inert");
