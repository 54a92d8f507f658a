/** Whether each player is online, as the page shows it. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { SeatView, View } from "../../../sdk/index.ts";

export type SeatPresence = "online" | "connecting" | "offline";

/** By seat; null for a free one. */
export type Presences = [SeatPresence | null, SeatPresence | null];

/** A seat is taken up to a second before the server reports its player online. */
const CONNECTING_MS = 3000;

export function usePresence({ you, seats }: View): Presences {
  return [useSeatPresence(seats[0], you === 0), useSeatPresence(seats[1], you === 1)];
}

function useSeatPresence(occupant: SeatView | null, isViewer: boolean): SeatPresence | null {
  const isNew = useRef(true);
  const [, redraw] = useState({});
  const isOnline = isViewer || occupant?.online === true;
  if (!occupant) isNew.current = true;
  else if (isOnline || occupant.lengths || occupant.shots.length > 0) isNew.current = false;
  const isConnecting = occupant !== null && isNew.current;

  useEffect(() => {
    if (!isConnecting) return;
    const timer = setTimeout(() => {
      isNew.current = false;
      redraw({});
    }, CONNECTING_MS);
    return () => clearTimeout(timer);
  }, [isConnecting]);

  if (!occupant) return null;
  return isOnline ? "online" : isConnecting ? "connecting" : "offline";
}
