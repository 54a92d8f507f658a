/** The room page: a player's link, or a spectator's. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { UnknownAddress } from "../../components/notices.tsx";
import { readRoute } from "../../state/routes.ts";
import { OpenRoom } from "./open-room.tsx";
import { RoomEntry } from "./room-entry.tsx";

export function RoomPage(): VNode {
  const route = readRoute(useLocation().path);
  if (!("code" in route)) return <UnknownAddress />;
  const { page, code } = route;
  return page === "watch" ? (
    <OpenRoom key={code} code={code} as="spectator" />
  ) : (
    <RoomEntry key={code} code={code} />
  );
}
