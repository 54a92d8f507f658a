/** Times a shot to reach the server just before the clock runs out. */
import type { Room } from "../../../sdk/index.ts";

/** Besides a round trip: for a link that slows down, and a timer that runs late. */
const MARGIN_MS = 500;
const RECHECK_MS = 1000;

/** Calls back once, at once if that moment has passed. Returns a function that stops it. */
export function atLastMoment(
  room: Pick<Room, "now" | "roundTripMs">,
  deadline: number,
  listener: () => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  // In steps, because the round trip is measured again as the turn goes on.
  function check(): void {
    const leftMs = deadline - room.now() - room.roundTripMs - MARGIN_MS;
    if (leftMs > 0) timer = setTimeout(check, Math.min(leftMs, RECHECK_MS));
    else listener();
  }

  check();
  return () => clearTimeout(timer);
}
