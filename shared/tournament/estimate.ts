/** About how long a tournament will take. */
import { roundsFor } from "./schedule.ts";
import type { TournamentSettings } from "./settings.ts";

/** Assumptions about people, not measurements: a round lasts as long as its slowest game. */
const SHARE_OF_CELLS_FIRED = 0.6;
const SECONDS_A_TURN = 4;
const SECONDS_TO_PLACE = 60;

export function estimateMinutes(
  {
    format,
    rules,
    rounds,
    minutes,
  }: Pick<TournamentSettings, "format" | "rules" | "rounds" | "minutes">,
  entrants: number,
): number {
  if (minutes !== null) return Math.ceil(minutes);
  const { size, turnRule, fleet, turnSeconds } = rules;
  const shots = 2 * SHARE_OF_CELLS_FIRED * size * size;
  // A salvo is aimed faster than its shots would be one by one.
  const turns = turnRule === "salvo" ? shots / Math.sqrt(fleet.length) : shots;
  const seconds = SECONDS_TO_PLACE + turns * Math.min(SECONDS_A_TURN, turnSeconds ?? Infinity);
  return Math.ceil(((roundsFor(format, Math.max(entrants, 2), rounds) ?? 1) * seconds) / 60);
}
