/** The room page: a player's link, or a spectator's. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { readRoomPath } from "../../../../shared/protocol/room-link.ts";
import { PendingCode, UnknownAddress } from "../../components/notices.tsx";
import { useImport } from "../../components/use-import.ts";
import { OpenRoom } from "./open-room.tsx";
import type { RoomEntry } from "./room-entry.tsx";

const loadEntry = (): Promise<typeof RoomEntry> =>
  import("./room-entry.tsx").then((module) => module.RoomEntry);

export function RoomPage(): VNode {
  const path = readRoomPath(useLocation().path);
  const entry = useImport(path?.isForSpectators === false ? loadEntry : null);
  if (!path) return <UnknownAddress />;
  const { code, isForSpectators } = path;
  if (isForSpectators) return <OpenRoom key={code} code={code} as="spectator" />;
  return entry.state === "ready" ? (
    <entry.value key={code} code={code} />
  ) : (
    <PendingCode state={entry.state} />
  );
}
