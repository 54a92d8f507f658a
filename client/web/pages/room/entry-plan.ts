/** What to offer a tab that opens a room's link and has no seat there yet. */
import type { Refusal, Result } from "../../../../shared/core/result.ts";
import { isFull } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import type { HeldSeat } from "../../state/seats.ts";
import { isOver } from "../../state/summary.ts";

export type EntryPlan =
  | { offer: "return"; seat: HeldSeat }
  | { offer: "other-seat"; seat: HeldSeat }
  | { offer: "either-seat"; held: HeldSeat[]; view: View | null }
  | { offer: "free-seat"; view: View | null }
  | { offer: "watch"; view: View }
  | { offer: "nothing"; cause: "called-off" }
  | { offer: "nothing"; cause: "no-such-room" | "failed"; refusal: Refusal };

/** `held` are the browser's seats in the room. `seen` is null if it is known to show nothing. */
export function planEntry(held: HeldSeat[], seen: Result<View> | null): EntryPlan {
  const view = seen?.ok ? seen.value : null;
  const error = seen?.ok === false ? seen.error : null;
  if (error?.code === "no-such-room") {
    return { offer: "nothing", cause: error.code, refusal: error };
  }

  const [seat, second] = held;
  if (second) return { offer: "either-seat", held, view };
  if (seat) {
    const isOpen = view
      ? !isFull(view) && view.phase !== "ended"
      : seat.game?.opponent === null && !isOver(seat.game);
    return { offer: isOpen && seat.game ? "other-seat" : "return", seat };
  }

  if (error && error.code !== "no-spectators") {
    return { offer: "nothing", cause: "failed", refusal: error };
  }
  if (view && isFull(view)) return { offer: "watch", view };
  if (view?.phase === "ended") {
    return { offer: "nothing", cause: "called-off" };
  }
  return { offer: "free-seat", view };
}
