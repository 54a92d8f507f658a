/** Notices when the viewer's own clock is about to run out. */
import { isAwaited } from "../../../../shared/summary/due.ts";
import type { Room, View } from "../../../sdk/index.ts";

/** From here on a clock looks and sounds urgent. */
export const LOW_SECONDS = 10;

/** A longer timer would fire at once, and a slow game gives up to 42 days for placing. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Calls back as the clock passes `LOW_SECONDS`. Returns a function that stops it. */
export function onLowClock(room: Room, listener: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function arm(view: View): void {
    clearTimeout(timer);
    if (view.deadline === null || !isAwaited(view)) return;
    const delayMs = view.deadline - room.now() - LOW_SECONDS * 1000;
    if (delayMs > MAX_TIMER_MS) timer = setTimeout(() => arm(view), MAX_TIMER_MS);
    else if (delayMs > 0) timer = setTimeout(listener, delayMs);
  }

  arm(room.view);
  const stop = room.onView(arm);
  return () => {
    stop();
    clearTimeout(timer);
  };
}
