/** Tells a screen reader of each event once, as it happens. */
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import type { Room } from "../../../sdk/index.ts";
import { announcementOf, standingOf, type Phrase } from "../../components/game-wording.ts";
import { Words } from "../../components/words.tsx";
import { nameCell, preferences } from "../../state/preferences.ts";
import { LOW_SECONDS } from "../../state/turn.ts";
import { onLowClock } from "./low-clock.ts";

/** Enough for the largest salvo, whose shots arrive together. */
const KEPT_LINES = LIMITS.maxShips + 1;

export function Announcer({ room }: { room: Room }): VNode {
  const [lines, setLines] = useState<{ id: number; phrase: Phrase }[]>([]);

  useLayoutEffect(() => {
    let told = room.view;
    let count = 0;
    function say(phrase: Phrase): void {
      const line = { id: count++, phrase };
      if (phrase.length > 0) setLines((earlier) => [...earlier, line].slice(-KEPT_LINES));
    }
    const stops = [
      room.onEvent((event, view) => {
        told = view;
        if (event.type === "chat" && preferences.value.muteChat) return;
        say(announcementOf(event, view, nameCell));
      }),
      // A view that no event led to is a resync: say where the game stands, not what was missed.
      room.onView((view) => {
        if (view.phase !== told.phase || view.turn !== told.turn) say(standingOf(view));
        told = view;
      }),
      onLowClock(room, () => say([`${LOW_SECONDS} seconds left.`])),
    ];
    return () => stops.forEach((stop) => stop());
  }, [room]);

  return (
    <div class="visually-hidden" role="log" aria-live="polite" aria-label="Announcements">
      {lines.map(({ id, phrase }) => (
        <p key={id}>
          <Words phrase={phrase} />
        </p>
      ))}
    </div>
  );
}
