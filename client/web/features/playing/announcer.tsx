/** Tells a screen reader of each event once, as it happens. */
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import type { Room } from "../../../sdk/index.ts";
import { t } from "../../i18n/format.ts";
import { preferences } from "../../state/preferences.ts";
import { onLowClock, LOW_SECONDS } from "./low-clock.ts";
import { announcementOf, announceState } from "./wording.ts";

/** Enough for the largest salvo, whose shots arrive together. */
const KEPT_LINES = LIMITS.maxShips + 1;

export function Announcer({ room }: { room: Room }): VNode {
  const [lines, setLines] = useState<{ id: number; text: string }[]>([]);

  useLayoutEffect(() => {
    let told = room.view;
    let count = 0;
    function say(text: string): void {
      const line = { id: count++, text };
      if (text) setLines((earlier) => [...earlier, line].slice(-KEPT_LINES));
    }
    const stops = [
      room.onEvent((event, view) => {
        told = view;
        if (event.type === "chat" && preferences.value.muteChat) return;
        say(announcementOf(event, view));
      }),
      // A view that no event led to is a resync: say where the game stands, not what was missed.
      room.onView((view) => {
        if (view.phase !== told.phase || view.turn !== told.turn) say(announceState(view));
        told = view;
      }),
      onLowClock(room, () => say(t("announce.lowClock", { seconds: LOW_SECONDS }))),
    ];
    return () => stops.forEach((stop) => stop());
  }, [room]);

  return (
    <div class="visually-hidden" role="log" aria-live="polite" aria-label={t("announce.label")}>
      {lines.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
