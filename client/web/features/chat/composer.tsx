/** The field in which a player writes a line of chat. */
import type { VNode } from "preact";
import { LIMITS } from "../../../../shared/core/limits.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { useDraft } from "../../state/use-draft.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";

export function Composer({ room, view }: RoomProps): VNode {
  const [draft, write] = useDraft(view, "chat");
  const sending = useAction();

  function send(event: Event): void {
    event.preventDefault();
    const line = draft.value;
    if (line.trim() === "") return;
    // The line stays in the field until the server has it, and what is typed meanwhile stays after.
    sending.run(async () => {
      await room.chat(line.trim());
      if (draft.value.startsWith(line)) write(draft.value.slice(line.length));
    });
  }

  return (
    <form class="chat-composer" onSubmit={send}>
      <input
        aria-label={t("chat.message")}
        placeholder={t("chat.placeholder")}
        autocomplete="off"
        enterkeyhint="send"
        dir="auto"
        maxLength={LIMITS.chatCharacters}
        value={draft.value}
        onInput={(event) => write(event.currentTarget.value)}
      />
      <button class="quiet" aria-label={t("chat.send")} aria-disabled={sending.busy}>
        <Icon name="send" />
      </button>
      <Problem text={sending.problem} />
    </form>
  );
}
