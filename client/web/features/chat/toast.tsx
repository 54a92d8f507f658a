/** Shows a new line of chat where the chat itself is out of sight, as it is under a phone's board. */
import type { RefObject, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ChatLine } from "../../../../shared/protocol/view.ts";
import type { Room } from "../../../sdk/index.ts";
import { nameOf } from "../../i18n/names.ts";
import { Icon } from "../../ui/icon.tsx";

const SHOWN_MS = 6000;

export function ChatToast({
  room,
  chat,
}: {
  room: Room;
  chat: RefObject<HTMLElement | null>;
}): VNode | null {
  const [line, setLine] = useState<ChatLine | null>(null);

  useEffect(
    () =>
      room.onEvent((event, { you }) => {
        const box = chat.current?.getBoundingClientRect();
        const isOutOfSight = box && box.top + box.height / 2 > innerHeight;
        if (event.type === "chat" && event.seat !== you && isOutOfSight) setLine(event);
      }),
    [room],
  );

  useEffect(() => {
    if (!line) return;
    const timer = setTimeout(() => setLine(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [line]);

  function goToChat(): void {
    chat.current?.scrollIntoView({ block: "center" });
    chat.current?.querySelector<HTMLElement>('[role="log"]')?.focus();
    setLine(null);
  }

  if (!line) return null;
  return (
    <button class="chat-toast" onClick={goToChat}>
      <Icon name="chat" />
      <span>
        <bdi class="chat-name">{nameOf(room.view, line.seat)}</bdi> <bdi>{line.text}</bdi>
      </span>
    </button>
  );
}
