/** Brings the browser's games up to date, and drops those that have expired or lost their seat. */
import type { Result } from "../../../shared/core/result.ts";
import { httpApi } from "../../sdk/http.ts";
import type { View } from "../../sdk/index.ts";
import { isStrangerIn, previewAs } from "./preview.ts";
import type { ListedSeat } from "./seats.ts";
import { seats } from "./session.ts";
import { isRefreshDue } from "./refresh-schedule.ts";

/** With no retries: the next round asks again. */
const api = httpApi(location.origin);

/** By room and secret, the `seq` at which a guest was last known to have their seat. */
const seatedAt = new Map<string, number>();

/** `isFresh`: the player has just come to the page, so every unfinished game is due. */
export async function refreshGames(listed: ListedSeat[], isFresh: boolean): Promise<void> {
  const now = Date.now();
  const due = listed.filter(({ game, seenAt }) => isRefreshDue(game, now - seenAt, isFresh));
  await Promise.all(due.map(refresh));
}

async function refresh(seat: ListedSeat): Promise<void> {
  // A spectator's view needs no connection, but does not tell a guest from their successor.
  if (seat.game.watchable) {
    const seen = await api.view(seat.room);
    if (!seen.ok || !mayBeUnseated(seat, seen.value)) {
      keep(seat, seen);
      return;
    }
  }
  const seen = await previewAs(seat);
  if (isStrangerIn(seen)) {
    seats.markUnseated(seat);
    return;
  }
  if (seen.ok) seatedAt.set(seat.room + seat.secret, seen.value.seq);
  keep(seat, seen);
}

function mayBeUnseated({ room, secret, game }: ListedSeat, { host, seq }: View): boolean {
  return typeof host === "number" && host !== game.you && seatedAt.get(room + secret) !== seq;
}

function keep(seat: ListedSeat, seen: Result<View>): void {
  if (seen.ok) seats.note(seat.secret, seen.value, seat.game.you);
  else if (seen.error.code === "no-such-room") seats.forget(seat);
}
