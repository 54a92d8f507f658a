/** The room page: a player's link, or a spectator's. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { readRoomPath } from "../../../../shared/protocol/room-link.ts";
import { UnknownAddress } from "../../components/notices.tsx";
import { OpenRoom } from "./open-room.tsx";
import { RoomEntry } from "./room-entry.tsx";

export function RoomPage(): VNode {
  const path = readRoomPath(useLocation().path);
  if (!path) return <UnknownAddress />;
  const { code, isForSpectators } = path;
  return isForSpectators ? (
    <OpenRoom key={code} code={code} as="spectator" />
  ) : (
    <RoomEntry key={code} code={code} />
  );
}
