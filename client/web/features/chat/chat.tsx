/** A room's chat: players write, everyone reads, and anyone may mute it. */
import "./chat.css";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isFull, playerIn } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { chatText } from "../../components/chat-text.ts";
import { PlayerName } from "../../components/player-name.tsx";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import { isMuted, setMuted } from "../../state/muted-rooms.ts";
import { status, api } from "../../state/session.ts";
import { isChatFree, isLineShown } from "../../state/set-phrases.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { Composer } from "./composer.tsx";
import type * as Phrases from "./phrases.tsx";

const loadPhrases = (): Promise<typeof Phrases> => import("./phrases.tsx");

/** A reader this near the end of the lines is following them. */
const FOLLOWING_PX = 24;

/** Known from an earlier room, so that a rematch opens with its chat in place. */
let serverHasChat: boolean | null = null;

export function Chat({ room, view }: RoomProps): VNode | null {
  const hasChat = useHasChat();
  const muted = isMuted(view);
  const hasOpponent = isFull(view);
  const [writes, isFree] = [view.you !== null && !view.archived, isChatFree(view)];
  const phrases = useImport(hasChat && writes && !isFree ? loadPhrases : null);
  // Stores an inherited choice for the next rematch, and ends one whose guest was unseated.
  useEffect(() => {
    if (muted) setMuted(view, hasOpponent);
  }, [hasOpponent]);
  if (!hasChat || (view.tournament && !view.allowsChat) || (hasComputer(view) && !view.watchable))
    return null;
  if (view.archived && view.chat.length === 0) return null;
  return (
    <section class="chat" aria-label={t("chat.title")}>
      <header>
        <h2 class="label">{t("chat.title")}</h2>
        {hasOpponent && (
          <button class="quiet" onClick={() => setMuted(view, !muted)}>
            <Icon name={muted ? "chat" : "mute"} />
            {muted ? t("chat.unmute") : t("chat.mute")}
          </button>
        )}
      </header>
      {muted ? <p class="chat-lines chat-empty">{t("chat.muted")}</p> : <Lines view={view} />}
      {writes && isFree && <Composer room={room} view={view} hidden={muted} />}
      {phrases.state === "ready" && !muted && <phrases.value.Phrases room={room} view={view} />}
    </section>
  );
}

function Lines({ view }: { view: View }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const lines = view.chat.filter((line) => isLineShown(view, line));
  const last = lines.at(-1);

  useLayoutEffect(() => {
    if (isFollowing.current || last?.seat === view.you) {
      box.current?.scrollTo(0, box.current.scrollHeight);
    }
  }, [last?.seq]);

  if (!last) {
    const prompt = hasComputer(view) ? t("chat.spectatorsOnly") : t("chat.hello");
    const text = view.you === null ? t("chat.empty") : prompt;
    return <p class="chat-lines chat-empty">{text}</p>;
  }
  return (
    <div
      ref={box}
      class="chat-lines"
      role="log"
      aria-label={t("chat.messages")}
      // The room's announcer reads new lines out, and leaves those of a resync alone.
      aria-live="off"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isFollowing.current = scrollHeight - scrollTop - clientHeight < FOLLOWING_PX;
      }}
    >
      {lines.map(({ seq, seat, text }) => (
        <p key={seq} data-mine={seat === view.you}>
          <span class="chat-name">
            <PlayerName player={playerIn(view, seat)} link="none" />
          </span>{" "}
          <bdi>{chatText(text)}</bdi>
        </p>
      ))}
    </div>
  );
}

function hasComputer({ seats }: View): boolean {
  return seats.some((seat) => seat?.bot);
}

/** Asks the server, and again after each reconnection, since it may have been restarted. */
function useHasChat(): boolean {
  const [hasChat, setHasChat] = useState(serverHasChat);
  const isOnline = status.value === "online";
  useEffect(() => {
    if (!isOnline) return;
    void api.serverInfo().then((info) => {
      if (info.ok) serverHasChat = info.value.chat;
      // With no answer it is offered: a server that has none says so when a line is sent.
      setHasChat(serverHasChat ?? true);
    });
  }, [isOnline]);
  return hasChat === true;
}
