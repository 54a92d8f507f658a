// Fires where the ships that are still afloat could lie in the most ways.
//
//   battleship bots --program "node examples/bots/density.mjs"
import { createInterface } from "node:readline";

function fire({ size, lengths, shotsDue, shots, sunk }) {
  const cellsOf = ({ row, col, direction, length }) =>
    Array.from({ length }, (_, i) => row * size + col + i * (direction === "S" ? size : 1));
  const known = new Map(shots.map(({ row, col, result }) => [row * size + col, result]));
  const afloat = [...lengths];
  for (const ship of sunk) {
    afloat.splice(afloat.indexOf(ship.length), 1);
    for (const cell of cellsOf(ship)) known.set(cell, "sunk");
  }

  const scores = Array(size * size).fill(0);
  function count(ship) {
    const cells = cellsOf(ship);
    const results = cells.map((cell) => known.get(cell)).filter(Boolean);
    if (results.some((result) => result !== "hit")) return;
    // A position that explains hits is far more likely than one in open water.
    for (const cell of cells) scores[cell] += 50 ** results.length;
  }
  for (const length of new Set(afloat)) {
    for (let line = 0; line < size; line++) {
      for (let start = 0; start + length <= size; start++) {
        count({ row: line, col: start, direction: "E", length });
        count({ row: start, col: line, direction: "S", length });
      }
    }
  }

  const untried = [...scores.keys()].filter((cell) => !known.has(cell));
  const best = untried.sort((a, b) => scores[b] - scores[a]).slice(0, shotsDue);
  return { cells: best.map((cell) => ({ row: Math.floor(cell / size), col: cell % size })) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.type === "place" ? { random: true } : fire(request)));
}
