/** What to offer a tab that opens a room's link and has no seat there yet. */
import type { Refusal, Result } from "../../../../shared/core/result.ts";
import { isFull } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import type { HeldSeat, SeatKey } from "../../state/seats.ts";

/** Each secret that is tried takes a connection. */
const MAX_SECRETS_TRIED = 12;

export type EntryPlan =
  | { offer: "return"; seat: SeatKey }
  | { offer: "other-seat"; seat: HeldSeat; view: View }
  | { offer: "either-seat"; held: HeldSeat[]; view: View | null }
  | { offer: "free-seat"; view: View }
  | { offer: "watch"; view: View | null }
  | { offer: "unseated"; mayWatch: boolean }
  | { offer: "nothing"; cause: "called-off" }
  | { offer: "nothing"; cause: "no-such-room" | "failed"; refusal: Refusal };

/** `held` are the browser's seats in the room. `seen` is a stranger's preview of it. */
export function planEntry(held: HeldSeat[], seen: Result<View>): EntryPlan {
  const view = seen.ok ? seen.value : null;
  const error = seen.ok ? null : seen.error;
  if (error?.code === "no-such-room") {
    return { offer: "nothing", cause: error.code, refusal: error };
  }

  const [seat, second] = held;
  if (second) return { offer: "either-seat", held, view };
  if (seat) {
    const isOpen = view && !isFull(view) && view.phase !== "ended";
    return isOpen && seat.game ? { offer: "other-seat", seat, view } : { offer: "return", seat };
  }

  if (error && error.code !== "no-spectators") {
    return { offer: "nothing", cause: "failed", refusal: error };
  }
  if (!view || isFull(view)) return { offer: "watch", view };
  if (view.phase === "ended") {
    return { offer: "nothing", cause: "called-off" };
  }
  return { offer: "free-seat", view };
}

/**
 * The secrets that may have a seat in a room without the browser knowing: the tab's own, those of
 * unanswered joins, and those of the games that the room may be a rematch of. `known` are all the
 * browser's seats, the latest first.
 */
export function secretsToTry(
  code: string,
  seen: Result<View>,
  known: HeldSeat[],
  own: string | null,
): string[] {
  const here = known.filter(({ room }) => room === code);
  const confirmed = here.flatMap(({ game, secret }) => (game ? secret : []));
  // A full room that is closed to spectators does not say which room came before it.
  const isClosed = !seen.ok && seen.error.code === "no-spectators" && confirmed.length === 0;
  const earlier = known.filter(({ room, game }) =>
    seen.ok ? room === seen.value.previous : isClosed && game?.watchable === false,
  );
  const secrets = new Set([own, ...[...here, ...earlier].map(({ secret }) => secret)]);
  return [...secrets]
    .filter((secret): secret is string => secret !== null && !confirmed.includes(secret))
    .slice(0, MAX_SECRETS_TRIED);
}
