/** The games that every server is given: drawn from a seed, and all of one length. */
import { seededRandom, shuffled } from "../../../dist/shared/game/random.js";
import { randomFleet } from "../../../dist/shared/index.js";
import { fireAt, newBoard, RULES } from "../servers/board.js";

/** Seat 0 wins with its 65th shot. Equal games end together, so no room is idle while measured. */
export const SHOTS_PER_GAME = 129;

const CELLS = Array.from({ length: RULES.size ** 2 }, (_, index) => ({
  row: Math.floor(index / RULES.size),
  col: index % RULES.size,
}));

/** 65 cells, of which the last sinks the last ship. */
function firingOrderFor(ships, random) {
  const board = newBoard(ships);
  const cells = shuffled(CELLS, random);
  const [last, ...hits] = cells.filter((cell) => fireAt(board, cell) !== "miss");
  const misses = cells.filter((cell) => cell !== last && !hits.includes(cell));
  return [...shuffled([...hits, ...misses].slice(0, (SHOTS_PER_GAME - 1) / 2), random), last];
}

export function scriptedGame(seed) {
  const random = seededRandom(seed);
  const fleets = [0, 1].map(() => randomFleet(RULES, random).value);
  const boards = fleets.map(newBoard);
  const firingOrders = fleets.map((ships) => firingOrderFor(ships, random));
  const shots = Array.from({ length: SHOTS_PER_GAME }, (_, index) => {
    const seat = index % 2;
    const cell = firingOrders[1 - seat][index >> 1];
    return { seat, cell, result: fireAt(boards[1 - seat], cell) };
  });
  return { fleets, shots };
}
