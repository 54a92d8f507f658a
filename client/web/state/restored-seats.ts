/** Asks how the games stand whose seats came back from the server's cookie. */
import { isStrangerIn, previewAs } from "./preview.ts";
import type { Seats } from "./seats.ts";

/** One at a time, because each takes a connection. */
export async function confirmRestored(seats: Seats): Promise<void> {
  for (const seat of seats.all().filter(({ game, isRestored }) => isRestored && !game)) {
    const seen = await previewAs(seat);
    if (seen.ok && seen.value.you !== null) seats.note(seat.secret, seen.value, seen.value.you);
    else if (isStrangerIn(seen)) seats.forget(seat);
    else if (!seen.ok && seen.error.code === "no-such-room") {
      await (await import("./tournaments.ts")).recognize(seat.room, seat.secret);
      seats.forget(seat);
    }
  }
}
