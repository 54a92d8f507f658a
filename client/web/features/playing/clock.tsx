/** A seat's clock. It runs on the server's time, because the device's may be wrong. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isAwaited } from "../../../../shared/summary/due.ts";
import type { Room, Seat } from "../../../sdk/index.ts";
import { formatClock, nextTickMs } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { LOW_SECONDS } from "./low-clock.ts";

export function Clock({ room, view, seat }: RoomProps & { seat: Seat }): VNode | null {
  const { deadline, phase, rules } = view;
  if (deadline !== null && isAwaited(view, seat)) {
    return <Countdown room={room} deadline={deadline} />;
  }
  if (rules.turnSeconds === null || phase !== "firing") return null;
  if (rules.mode === "hunt" && seat === 0) return null;
  return (
    <span class="clock" aria-hidden="true">
      {formatClock(rules.turnSeconds)}
    </span>
  );
}

/** Whole seconds until a time of the server's, as current as a clock shows them. 0 once it has passed, and for null. */
export function useSecondsUntil(room: Room, time: number | null): number {
  const [, redraw] = useState({});
  const leftMs = time === null ? 0 : Math.max(time - room.now(), 0);

  useEffect(() => {
    if (leftMs === 0) return;
    const timer = setTimeout(() => redraw({}), nextTickMs(leftMs));
    return () => clearTimeout(timer);
  });

  return Math.ceil(leftMs / 1000);
}

export function Countdown({ room, deadline }: { room: Room; deadline: number }): VNode {
  const seconds = useSecondsUntil(room, deadline);
  return (
    <span class="clock" role="timer" data-low={seconds <= LOW_SECONDS}>
      {formatClock(seconds)}
    </span>
  );
}
