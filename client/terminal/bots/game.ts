/** One offline game of a shooter against a hider. */
import { selectTargets, type TargetingStrategy } from "../../../shared/bots/targeting/strategy.ts";
import { counterStrategy } from "../../../shared/bots/targeting/counter.ts";
import { emptyGrid, markShot, markSunk } from "../../../shared/bots/model/target-grid.ts";
import { PLACEMENT_STYLES } from "../../../shared/bots/model/placement-styles.ts";
import { drawFleet, hideFleet } from "../../../shared/bots/hider.ts";
import { STRATEGIES } from "../../../shared/bots/shooter.ts";
import { countUntried, createBoard, fireAt, shipAt } from "../../../shared/game/board.ts";
import { cellAt } from "../../../shared/game/cell.ts";
import { seededRandom, type Random } from "../../../shared/game/random.ts";
import type { Rules } from "../../../shared/game/rules.ts";
import { lengthsOf, type Ship } from "../../../shared/game/ship.ts";
import { Failure } from "../failure.ts";
import type { Hider, Shooter } from "./players.ts";

const ALL_STRATEGIES: Record<Shooter, TargetingStrategy> = {
  ...STRATEGIES,
  counter: counterStrategy(PLACEMENT_STYLES.uniform),
  "informed-counter": counterStrategy(PLACEMENT_STYLES.expert),
};

const MAX_DRAWS = 5_000_000;

export interface Outcome {
  shots: number;
  moves: number;
  /** The time that the shooter took over all its moves. */
  ms: number;
}

/** The fleet depends on the hider, the rules and `seed` alone, so all shooters meet the same ones. */
export function playGame(shooter: Shooter, hider: Hider, rules: Rules, seed: number): Outcome {
  const random = seededRandom(seed);
  const ships = hide(hider, rules, random);
  const { size, touching } = rules;
  const board = createBoard(size, ships);
  const grid = emptyGrid({ size, touching, lengths: lengthsOf(ships) });
  const salvo = salvoOf(rules, ships);
  const startedAt = performance.now();
  let moves = 0;
  for (; board.afloat > 0; moves++) {
    const due = Math.min(salvo, countUntried(board));
    for (const index of selectTargets(ALL_STRATEGIES[shooter], grid, due, random)) {
      const cell = cellAt(index, size);
      const result = fireAt(board, cell);
      markShot(grid, index, result !== "miss");
      const sunk = result === "sunk" && shipAt(board, cell);
      if (sunk) markSunk(grid, [sunk]);
      if (board.afloat === 0) break;
    }
  }
  return { shots: board.fired.size, moves, ms: performance.now() - startedAt };
}

/** Nobody fires back, so a salvo never shrinks. */
export function salvoOf({ turnRule }: Rules, ships: readonly Ship[]): number {
  return turnRule === "salvo" ? ships.length : 1;
}

/** Fails now, not after other pairs' games, if the hider has no room under these rules. */
export function checkHider(hider: Hider, rules: Rules): void {
  hide(hider, rules, seededRandom(0));
}

export function hide(hider: Hider, rules: Rules, random: Random): Ship[] {
  if (hider === "expert" || hider === "uniform") {
    const hidden = hideFleet(hider === "expert" ? "expert" : "medium", rules, random);
    if (!hidden.ok) throw new Failure(hidden.error.message);
    return hidden.value;
  }
  const ships = drawFleet(PLACEMENT_STYLES[hider], rules, random, MAX_DRAWS);
  if (ships) return ships;
  throw new Failure(
    `The hider "${hider}" finds no room for this fleet on a ${rules.size} by ${rules.size} board. Try a larger --size.`,
  );
}
