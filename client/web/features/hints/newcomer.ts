/** Whether a game is this browser's first. One that was left before any shot does not count. */
import type { HeldSeat } from "../../state/seats.ts";
import type { Records } from "../../state/storage.ts";
import type { Standing } from "../../state/summary.ts";

const BEFORE_FIRING: Standing[] = ["to-place", "awaited", "waiting", "called-off"];

interface Traces {
  records: Records;
  seats: HeldSeat[];
  isAccount: boolean;
}

export function isFirstGame(room: string, { records, seats, isAccount }: Traces): boolean {
  const { isDone, firstRoom } = records.read("hints");
  if (isDone) return false;
  if (firstRoom !== undefined) return firstRoom === room;
  const wasPlayed = (seat: HeldSeat): boolean =>
    seat.room !== room && seat.game !== null && !BEFORE_FIRING.includes(seat.game.standing);
  // An account's seats are not in the browser, but the fairness check's notes of its games are.
  const isOtherGame = (name: string): boolean =>
    name.startsWith("witnessed.") && name !== `witnessed.${room}`;
  return !seats.some(wasPlayed) && !(isAccount && records.names().some(isOtherGame));
}
