/** What happens when a clock runs out. */
import { completeAim } from "../game/known-water.ts";
import type { Random } from "../game/random.ts";
import { MISSED_TURNS_TO_LOSE } from "../game/rules.ts";
import { opponentOf } from "../game/seat.ts";
import type { Fact } from "./facts.ts";
import { resolveShots } from "./firing.ts";
import { unpackShot } from "./packed-shot.ts";
import { occupantOf, type RoomState } from "./state.ts";

/** A deadline found later than this had no node watching it, which counts as an outage. */
const MAX_LATENESS_MS = 2000;

export const ABORT: Fact = { type: "ended", winner: null, reason: "aborted" };

/** `storeAwayAt` is the latest time at which the store is known to have been out of reach. */
export function decideTimeout(
  room: RoomState,
  { now, storeAwayAt }: { now: number; storeAwayAt: number },
  random: Random,
): Fact[] {
  const { clock, turn, shotsDue } = room;
  if (!clock || now < clock.deadline) return [];
  if (storeAwayAt > clock.startedAt || now - clock.deadline > MAX_LATENESS_MS) {
    return [{ type: "turn", turn, shotsDue }];
  }
  if (turn === null) return [ABORT];
  const { shots, sunk, missedTurns } = occupantOf(room, turn);
  if (missedTurns + 1 >= MISSED_TURNS_TO_LOSE) {
    return [{ type: "ended", winner: opponentOf(turn), reason: "timeout" }];
  }
  const findings = { shots: shots.map(unpackShot), sunk };
  const cells = completeAim(room.rules, findings, { aimed: [], count: shotsDue }, random);
  return resolveShots(room, turn, cells, true);
}
