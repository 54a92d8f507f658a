/** A program's offline games, on the fleets that the built-in shooters meet. */
import { countUntried, createBoard, fireAt, shipAt } from "../../../shared/game/board.ts";
import { seededRandom } from "../../../shared/game/random.ts";
import type { Rules } from "../../../shared/game/rules.ts";
import { lengthsOf, normaliseShip, type Ship } from "../../../shared/game/ship.ts";
import { askToFire, askToPlace, type Position } from "../programs/moves.ts";
import type { Program } from "../programs/program.ts";
import { hide, salvoOf, type Outcome } from "./game.ts";
import type { Hider } from "./players.ts";

/** Throws a `Forfeit`. In a duel the program also places a fleet, which is checked but not fired at. */
export async function playProgramGame(
  program: Program,
  hider: Hider,
  rules: Rules,
  seed: number,
): Promise<Outcome> {
  if (rules.mode === "duel") await askToPlace(program, rules);
  const ships = hide(hider, rules, seededRandom(seed));
  const [{ size }, lengths] = [rules, lengthsOf(ships)];
  const board = createBoard(size, ships);
  const shots: Position["shots"][number][] = [];
  const sunk: Ship[] = [];
  const startedAt = performance.now();
  let moves = 0;
  for (; board.afloat > 0; moves++) {
    const shotsDue = Math.min(salvoOf(rules, ships), countUntried(board));
    for (const cell of await askToFire(program, { size, lengths, shotsDue, shots, sunk })) {
      const result = fireAt(board, cell);
      shots.push({ ...cell, result });
      const ship = result === "sunk" && shipAt(board, cell);
      if (ship) sunk.push(normaliseShip(ship));
      if (board.afloat === 0) break;
    }
  }
  return { shots: shots.length, moves, ms: performance.now() - startedAt };
}
