/** Who of two fires first, which is worth a little. */
import type { Random } from "../game/random.ts";
import type { Tally } from "./field.ts";

/** The one who has done so less often, else the one who did not last time, else either. */
export function seatsFor([a, b]: [Tally, Tally], random: Random): [number, number] {
  const firedFirst = ({ entrant, latest }: Tally): number =>
    Number(latest?.outcome === "played" && latest.seats[0] === entrant.number);
  const lead = a.firstTurns - b.firstTurns || firedFirst(a) - firedFirst(b) || random(2) - 0.5;
  return lead < 0 ? [a.entrant.number, b.entrant.number] : [b.entrant.number, a.entrant.number];
}

/** Above 0 if both are owed the same seat, so that one of them cannot have it. */
export function seatConflict(a: Tally, b: Tally): number {
  return Math.max(a.firstTurns * b.firstTurns, 0);
}
