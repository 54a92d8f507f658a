/** Brings the browser's games up to date, and forgets for good those that have expired. */
import { BattleshipError, connect, type View } from "../../../sdk/index.ts";
import type { HeldSeat } from "../../state/seats.ts";
import { seats, api } from "../../state/session.ts";
import { isOver } from "../../state/summary.ts";

/** Null if the server did not say. */
type Fetched = View | "gone" | null;

const ENDED_EVERY_MS = 24 * 60 * 60 * 1000;
// Looking into a closed room shows the player as present for a moment, so it is done seldom.
const CLOSED_EVERY_MS = 60_000;
const TIMEOUT_MS = 10_000;

/** `isFresh`: the player has just come to the page, so every unfinished game is due. */
export async function refreshGames(listed: HeldSeat[], isFresh: boolean): Promise<void> {
  await Promise.all(listed.map((seat) => refresh(seat, isFresh)));
}

async function refresh(seat: HeldSeat, isFresh: boolean): Promise<void> {
  const { game, seenAt } = seat;
  if (!game) return;
  const ageMs = Math.abs(Date.now() - seenAt);
  if (isOver(game) && ageMs < ENDED_EVERY_MS) return;
  if (!game.watchable && !isFresh && ageMs < CLOSED_EVERY_MS) return;

  const fetched = await (game.watchable ? fetchAsSpectator(seat) : fetchAsPlayer(seat));
  if (fetched === "gone") seats.forget(seat);
  else if (fetched) seats.note(seat.secret, fetched, game.you);
}

async function fetchAsSpectator({ room }: HeldSeat): Promise<Fetched> {
  const seen = await api.view(room);
  if (seen.ok) return seen.value;
  return seen.error.code === "no-such-room" ? "gone" : null;
}

/** On a connection of its own, since the page's has another secret. */
async function fetchAsPlayer({ room, secret }: HeldSeat): Promise<Fetched> {
  const client = connect(location.origin, { secret });
  const timer = setTimeout(() => client.close(), TIMEOUT_MS);
  try {
    return (await client.join(room)).view;
  } catch (error) {
    if (!(error instanceof BattleshipError)) throw error;
    return error.code === "no-such-room" || error.code === "room-full" ? "gone" : null;
  } finally {
    clearTimeout(timer);
    client.close();
  }
}
