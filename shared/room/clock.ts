/** What happens when a clock runs out. */
import { completeAim } from "../game/known-water.ts";
import type { Random } from "../game/random.ts";
import { isSlow, MISSED_TURNS_TO_LOSE } from "../game/rules.ts";
import { opponentOf, type Seat } from "../game/seat.ts";
import type { EndedFact, Fact } from "./facts.ts";
import { resolveShots } from "./firing.ts";
import { unpackShot } from "./packed-shot.ts";
import { occupantOf, type RoomState } from "./state.ts";

/** A deadline found later than this had no node watching it, which counts as an outage. */
const MAX_LATENESS_MS = 2000;

/** The longest that a slow game waits for a shot that an outage over its deadline has held up. */
const MAX_SLOW_GRACE_MS = 15_000;

export const ABORT: EndedFact = { type: "ended", winner: null, reason: "aborted" };

/** An aborted game has no winner, but a tournament has to know whose doing it was. */
export function forfeitIn({ tournament }: RoomState, seat: Seat): { forfeitedBy?: Seat } {
  return tournament === undefined ? {} : { forfeitedBy: seat };
}

/**
 * When the running clock is acted on; null if none runs. `storeAwayAt` is the latest time at which
 * the store is known to have been out of reach. The grace is never longer than the outage.
 */
export function timeoutAt({ clock, rules }: RoomState, storeAwayAt: number): number | null {
  if (!clock || !isSlow(rules) || storeAwayAt <= clock.deadline) return clock?.deadline ?? null;
  return storeAwayAt + Math.min(storeAwayAt - clock.deadline, MAX_SLOW_GRACE_MS);
}

/** An outage starts a live game's turn afresh. A slow game's first missed turn loses it. */
export function decideTimeout(
  room: RoomState,
  { now, storeAwayAt }: { now: number; storeAwayAt: number },
  random: Random,
): Fact[] {
  const { clock, turn, shotsDue } = room;
  if (!clock || now < (timeoutAt(room, storeAwayAt) ?? Infinity)) return [];
  if (isSlow(room.rules)) {
    return [turn === null ? ABORT : { type: "ended", winner: opponentOf(turn), reason: "timeout" }];
  }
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
