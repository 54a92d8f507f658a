/** Shows a new line of chat where the chat itself is out of sight, as it is under a phone's board. */
import "./toast.css";
import type { RefObject, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ChatLine } from "../../../../shared/protocol/view.ts";
import { playerIn } from "../../../../shared/summary/players.ts";
import type { Room } from "../../../sdk/index.ts";
import { chatText } from "../../components/chat-text.ts";
import { PlayerName } from "../../components/player-name.tsx";
import { isHeard } from "../../state/muted-rooms.ts";
import { Icon } from "../../ui/icon.tsx";

const SHOWN_MS = 6000;

/** The button that leads to the new line, or null. The chat is somewhere in `area`. */
export function useChatToast(room: Room, area: RefObject<HTMLElement | null>): VNode | null {
  const [line, setLine] = useState<ChatLine | null>(null);
  const chat = (): Element | null | undefined => area.current?.querySelector(".chat");

  useEffect(
    () =>
      room.onEvent((event, view) => {
        if (event.type === "unseated" || event.type === "reseated") setLine(null);
        if (event.type !== "chat" || event.seat === view.you || !isHeard(view, event)) return;
        const box = chat()?.getBoundingClientRect();
        if (box && box.top + box.height / 2 > innerHeight) setLine(event);
      }),
    [room],
  );

  useEffect(() => {
    if (!line) return;
    const timer = setTimeout(() => setLine(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [line]);

  function goToChat(): void {
    chat()?.scrollIntoView({ block: "center" });
    chat()?.querySelector<HTMLElement>('[role="log"]')?.focus();
    setLine(null);
  }

  if (!line) return null;
  return (
    <button class="chat-toast quiet" onClick={goToChat}>
      <Icon name="chat" />
      <span class="chat-toast-name">
        <PlayerName player={playerIn(room.view, line.seat)} link="none" />
      </span>{" "}
      <bdi>{chatText(line.text)}</bdi>
    </button>
  );
}
