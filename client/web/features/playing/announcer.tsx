/** Tells a screen reader of each event once, as it happens. */
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import { isSlow } from "../../../../shared/game/rules.ts";
import { SEATS } from "../../../../shared/game/seat.ts";
import { isShotEvent } from "../../../../shared/protocol/events.ts";
import { joinSentences, t } from "../../i18n/format.ts";
import { isolatedName } from "../../i18n/names.ts";
import { isHeard } from "../../state/muted-rooms.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { absenceOf, describeAbsence } from "./absence.ts";
import { useSecondsUntil } from "./clock.tsx";
import { onLowClock, LOW_SECONDS } from "./low-clock.ts";
import type { describeShotEvent } from "./shot-wording.ts";
import type { Presences } from "./use-presence.ts";
import { announcementOf, announceState, promptOf } from "./wording.ts";

/** Enough for the largest salvo, whose shots arrive together. */
const KEPT_LINES = LIMITS.maxShips + 1;

export interface ShotWording {
  /** Comes with the playing screen. Until then, a shot announces only the viewer's turn. */
  describeShot?: typeof describeShotEvent | undefined;
}

interface AnnouncerProps extends RoomProps, ShotWording {
  presences: Presences;
}

export function Announcer({ room, view, presences, describeShot }: AnnouncerProps): VNode {
  const describe = useRef(describeShot);
  describe.current ??= describeShot;
  const [lines, setLines] = useState<{ id: number; text: string }[]>([]);
  const count = useRef(0);

  function say(text: string): void {
    const line = { id: count.current++, text };
    if (text) setLines((earlier) => [...earlier, line].slice(-KEPT_LINES));
  }

  // An absence is told when it begins and when it can be claimed, and not every second.
  const absence = absenceOf(view, presences);
  const seconds = useSecondsUntil(room, absence?.claim?.at ?? null);
  useEffect(() => {
    if (absence) say(describeAbsence(view, absence, seconds));
  }, [absence?.seat, absence?.claim?.effect, seconds === 0]);

  const earlierPresences = useRef(presences);
  useEffect(() => {
    for (const seat of view.phase === "ended" || isSlow(view.rules) ? [] : SEATS) {
      const [was, is] = [earlierPresences.current[seat], presences[seat]];
      const name = isolatedName(view, seat);
      if (was === "offline" && is === "online") say(t("presence.back", { name }));
      if (was !== is && is === "offline" && !absence) say(t("presence.offline", { name }));
    }
    earlierPresences.current = presences;
  }, presences);

  useLayoutEffect(() => {
    let told = room.view;
    const stops = [
      room.onEvent((event, after) => {
        told = after;
        // An erased account's name and chat leave the page.
        if (event.type === "reseated" && !event.account) {
          setLines([]);
          say(announceState(after));
        }
        if (event.type === "chat" && !isHeard(after, event)) return;
        if (isShotEvent(event))
          say(joinSentences(describe.current?.(event, after), promptOf(after)));
        else say(announcementOf(event, after));
      }),
      // A view that no event led to is a resync: say where the game stands, not what was missed.
      room.onView((next) => {
        if (next.phase !== told.phase || next.turn !== told.turn) say(announceState(next));
        told = next;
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
