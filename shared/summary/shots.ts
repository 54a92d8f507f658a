/** A seat's shots with the ships that they sank, and its statistics. */
import { opponentOf, type Seat } from "../game/seat.ts";
import type { SunkShip } from "../game/ship.ts";
import type { Shot, Stats, View } from "../protocol/view.ts";

export interface ResolvedShot extends Shot {
  /** Who fired. */
  seat: Seat;
  /** The ship that it sank. */
  ship: SunkShip | null;
}

export interface Statistics extends Stats {
  /** From 0 to 100, unrounded; null before the first shot. */
  hitPercent: number | null;
  /** How many ships there are to sink; null until they are placed. */
  ships: number | null;
}

const NO_SHOTS: Stats = { fired: 0, hits: 0, misses: 0, sunk: 0 };

/** What a seat has fired, in order, without its first `skipped` shots. */
export function shotsOf(view: View, seat: Seat, skipped = 0): ResolvedShot[] {
  const { shots = [], sunk = [] } = view.seats[seat] ?? {};
  const wanted = shots.slice(skipped);
  let nextSunk = sunk.length - wanted.filter(({ result }) => result === "sunk").length;
  return wanted.map((shot) => {
    const ship = shot.result === "sunk" ? sunk[nextSunk++] : null;
    return { ...shot, seat, ship: ship ?? null };
  });
}

/** The latest shot, or under salvo turns the whole of the latest salvo. Empty before the first. */
export function latestShots(view: View): ResolvedShot[] {
  const lastSeq = (seat: Seat): number => view.seats[seat]?.shots.at(-1)?.seq ?? 0;
  const seat = lastSeq(0) > lastSeq(1) ? 0 : 1;
  const since = view.rules.turnRule === "salvo" ? lastSeq(opponentOf(seat)) : lastSeq(seat) - 1;
  const shots = view.seats[seat]?.shots ?? [];
  return shotsOf(view, seat, shots.findLastIndex(({ seq }) => seq <= since) + 1);
}

/** The figures of what `shooter` has fired. A free seat has fired nothing. */
export function statisticsOf({ seats }: View, shooter: Seat): Statistics {
  const stats = seats[shooter]?.stats ?? NO_SHOTS;
  const ships = seats[opponentOf(shooter)]?.lengths?.length ?? null;
  return { ...stats, hitPercent: hitPercentOf(stats), ships };
}

/** From 0 to 100, unrounded; null before the first shot. */
export function hitPercentOf({ hits, fired }: Pick<Stats, "hits" | "fired">): number | null {
  return fired === 0 ? null : (100 * hits) / fired;
}
