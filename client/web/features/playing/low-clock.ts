/** Notices when the viewer's own clock is about to run out. */
import type { Room, View } from "../../../sdk/index.ts";
import { isAwaited, LOW_SECONDS } from "../../state/turn.ts";

/** Calls back as the clock passes `LOW_SECONDS`. Returns a function that stops it. */
export function onLowClock(room: Room, listener: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function arm(view: View): void {
    clearTimeout(timer);
    if (view.deadline === null || view.you === null || !isAwaited(view, view.you)) return;
    const delayMs = view.deadline - room.now() - LOW_SECONDS * 1000;
    if (delayMs > 0) timer = setTimeout(listener, delayMs);
  }

  arm(room.view);
  const stop = room.onView(arm);
  return () => {
    stop();
    clearTimeout(timer);
  };
}
