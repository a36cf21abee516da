// This solver gets the puzzle's example right, and has a bug.
const [first, ...blocks] = require("node:fs").readFileSync("input.txt", "utf8").trim().split("\n\n");
const boards = blocks.map((block) => block.match(/\d+/g));

const five = [0, 1, 2, 3, 4];
const drawn = new Set();
const scores = [];
for (const number of first.split(",")) {
  drawn.add(number);
  for (const board of boards) {
    const isFull = (start, step) => five.every((i) => drawn.has(board[start + i * step]));
    if (five.some((i) => isFull(5 * i, 1) || isFull(i, 5))) {
      const unmarked = board.filter((n) => !drawn.has(n)).map(Number);
      scores.push(unmarked.reduce((sum, n) => sum + n, 0) * number);
      boards.splice(boards.indexOf(board), 1);
    }
  }
}

console.log("Part 1:", scores[0]);
console.log("Part 2:", scores.at(-1));
