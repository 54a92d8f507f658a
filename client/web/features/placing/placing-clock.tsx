/** The placing clock, which sends an arranged fleet before the game would be called off. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { formatClock, nextTickMs, t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";

const WARN_AT_SECONDS = 15;
const SEND_AHEAD_MS = 2000;

interface PlacingClockProps extends Pick<RoomProps, "room"> {
  deadline: number;
  /** A fleet that was only dealt is never sent: its player may have walked away. */
  isArranged: boolean;
  onTimeUp: () => void;
}

export function PlacingClock({ room, deadline, isArranged, onTimeUp }: PlacingClockProps): VNode {
  const [, redraw] = useState({});
  const sentFor = useRef<number | null>(null);
  const leftMs = Math.max(deadline - room.now(), 0);
  const seconds = Math.ceil(leftMs / 1000);

  useEffect(() => {
    const isDue = leftMs <= SEND_AHEAD_MS + room.roundTripMs;
    if (isDue && isArranged && sentFor.current !== deadline) {
      sentFor.current = deadline;
      onTimeUp();
    }
    if (leftMs === 0) return;
    const timer = setTimeout(() => redraw({}), nextTickMs(leftMs));
    return () => clearTimeout(timer);
  });

  const isLow = seconds <= WARN_AT_SECONDS;
  const warning = room.view.tournament ? t("placing.willForfeit") : t("placing.willCallOff");
  return (
    <p class="placing-clock" data-low={isLow}>
      {/* A screen reader has the timer beside the player's name. */}
      <strong aria-hidden="true">
        <Icon name="clock" />
        {formatClock(seconds)}
      </strong>
      {/* A new node when time is short, so that it is announced. */}
      <span key={isLow} role={isLow ? "alert" : undefined}>
        {isArranged ? t("placing.willSend") : warning}
      </span>
    </p>
  );
}
