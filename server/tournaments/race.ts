/** The end of a race: its report, and the revealing of its rooms. */
import { emptyGrid, markShot, markSunk } from "../../shared/bots/model/target-grid.ts";
import { STRATEGIES } from "../../shared/bots/shooter.ts";
import { selectTargets } from "../../shared/bots/targeting/strategy.ts";
import { accept, type Result } from "../../shared/core/result.ts";
import { createBoard, fireAt, shipAt } from "../../shared/game/board.ts";
import { cellAt } from "../../shared/game/cell.ts";
import type { Rules } from "../../shared/game/rules.ts";
import { lengthsOf, type Ship } from "../../shared/game/ship.ts";
import type { RaceReport } from "../../shared/protocol/tournament.ts";
import { decideReveal } from "../../shared/room/tournament-game.ts";
import type { Steps } from "../limits/work-queue.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { inBackgroundRoom } from "../rooms/background.ts";
import { commit } from "../rooms/live/commit.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Tournament } from "./copy.ts";

const EXPERT_HUNTS = 5;

export function* reportOn(state: Tournament, fleet: string): Steps<Result<RaceReport>> {
  const { rules } = state.settings;
  const ships = JSON.parse(fleet) as Ship[];
  const fired = new Array<number>(rules.size ** 2).fill(0);
  const finishers = new Map<number, number>();
  for (const { seats, cells, winner, fired: shots } of state.pairings) {
    if (state.entrants[(seats[1] ?? 0) - 1]?.status === "removed") continue;
    for (const cell of JSON.parse(cells ?? "[]") as number[]) fired[cell] = (fired[cell] ?? 0) + 1;
    if (winner === 1) finishers.set(shots, (finishers.get(shots) ?? 0) + 1);
  }
  const spread = Array.from(finishers, ([shots, count]) => ({ shots, count }));
  const scores: number[] = [];
  while (scores.length < EXPERT_HUNTS) scores.push(yield* expertHunt(rules, ships));
  const expertShots = scores.sort((a, b) => a - b)[Math.floor(EXPERT_HUNTS / 2)] ?? 0;
  return accept({ ships, spread: spread.sort((a, b) => a.shots - b.shots), fired, expertShots });
}

/** A room that has expired has nothing to reveal. */
export async function revealRoom(rooms: Rooms, code: string): Promise<void> {
  await inBackgroundRoom(rooms, code, async (room) => {
    const revealed = await commit(room, {
      key: null,
      decide: (state) => accept(decideReveal(state)),
      reply: () => accept(null),
    });
    return !revealed.ok && revealed.error.code === "no-such-room" ? accept(null) : revealed;
  });
}

/** A shot a step. */
function* expertHunt({ size, touching }: Rules, ships: Ship[]): Steps<number> {
  const board = createBoard(size, ships);
  const grid = emptyGrid({ size, touching, lengths: lengthsOf(ships) });
  while (board.afloat > 0) {
    const [index = 0] = selectTargets(STRATEGIES.expert, grid, 1, secureRandom);
    const cell = cellAt(index, size);
    const result = fireAt(board, cell);
    markShot(grid, index, result !== "miss");
    const sunk = result === "sunk" && shipAt(board, cell);
    if (sunk) markSunk(grid, [sunk]);
    yield;
  }
  return board.fired.size;
}
