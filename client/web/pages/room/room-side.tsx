/** What is beside a room's screen, or on a phone below it: the chat, the rules and the rarer actions. */
import "../../components/game-refusals.ts";
import type { ComponentChildren, VNode } from "preact";
import { Chat } from "../../features/chat/chat.tsx";
import { Resign } from "../../features/playing/resign.tsx";
import { describeGame } from "../../i18n/rules.ts";
import { isLocal } from "../../state/local-games.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { ReportButton } from "./report.tsx";
import { ShareMenu } from "./share-menu.tsx";

/** `children` are further actions. */
export function RoomSide({
  room,
  view,
  children,
}: RoomProps & { children: ComponentChildren }): VNode {
  const isRemote = !isLocal(view);
  return (
    <>
      {isRemote && <Chat room={room} view={view} />}
      <p class="room-rules muted">{describeGame(view)}</p>
      <div class="row room-actions">
        {!view.tournament && <ShareMenu view={view} />}
        {isRemote && <ReportButton view={view} />}
        {children}
        {view.you !== null && view.phase !== "ended" && <Resign room={room} view={view} />}
      </div>
    </>
  );
}
