/** Gives this browser's guest seats to its account, however many attempts or visits that takes. */
import { LIMITS } from "../../../shared/core/limits.ts";
import { requestJson } from "../../sdk/http.ts";
import { account, seatsToAdopt, setSeatsToAdopt } from "./account.ts";
import type { SeatKey } from "./seats.ts";
import { seats } from "./session.ts";

const RETRY_MS = { first: 1000, longest: 60_000 };
/** Each seat may need its game replayed. */
const TIMEOUT_MS = 60_000;

/** An account has one seat in a room, so of two it gets the one that was taken first. */
export function adoptableSeats(): SeatKey[] {
  const byRoom = new Map(seats.all().map(({ room, secret }) => [room, { room, secret }]));
  return [...byRoom.values()].slice(0, LIMITS.seatsPerRequest);
}

/** Settles after the first attempt. */
export function adoptGuestSeats(): Promise<void> {
  setSeatsToAdopt(adoptableSeats());
  return resumeAdoption();
}

export async function resumeAdoption(retryMs = RETRY_MS.first): Promise<void> {
  const wanted = seatsToAdopt();
  if (!account.value || wanted.length === 0) return;
  const adopted = await requestJson<{ rooms: string[] }>("/api/me/seats", {
    ...{ method: "POST", body: { seats: wanted }, timeoutMs: TIMEOUT_MS },
  });
  if (!adopted.ok) {
    setTimeout(() => void resumeAdoption(Math.min(2 * retryMs, RETRY_MS.longest)), retryMs);
    return;
  }
  for (const seat of wanted) if (adopted.value.rooms.includes(seat.room)) seats.forget(seat);
  setSeatsToAdopt([]);
}
