/** The field in which a player writes chat, under the lines that have not been delivered. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import { hasVisibleText } from "../../../../shared/core/visible-text.ts";
import type { View } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { describeError } from "../../components/refusals.ts";
import { t } from "../../i18n/format.ts";
import { status } from "../../state/session.ts";
import { useDraft } from "../../state/use-draft.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { MAX_OUTGOING_LINES, Outbox, type OutgoingLine } from "./outbox.ts";

export function Composer({ room, view, hidden }: RoomProps & { hidden: boolean }): VNode {
  const [draft, write] = useDraft(view, "chat");
  const outbox = useOutbox({ room, view });
  const [problem, setProblem] = useState<string | null>(null);
  const field = useRef<HTMLInputElement>(null);
  const lines = outbox.lines.value.filter((line) => !isDelivered(line, view));

  function send(event: Event): void {
    event.preventDefault();
    const text = draft.value.trim();
    if (text === "") return;
    if (!hasVisibleText(text)) setProblem(t("chat.invisible"));
    else if (outbox.send(text)) type("");
    else setProblem(t("chat.outboxFull", { limit: MAX_OUTGOING_LINES }));
  }

  function type(text: string): void {
    write(text);
    setProblem(null);
  }

  function takeOut({ id, text }: OutgoingLine, toEdit: boolean): void {
    if (outbox.remove(id) && toEdit) {
      if (hasVisibleText(draft.value)) outbox.keep(draft.value);
      type(text);
    }
    field.current?.focus();
  }

  return (
    <>
      {lines.length > 0 && (
        <ul class="chat-outbox" aria-label={t("chat.outbox")} tabIndex={0} hidden={hidden}>
          {lines.map((line) => (
            <Outgoing key={line.id} line={line} onTakeOut={(toEdit) => takeOut(line, toEdit)} />
          ))}
        </ul>
      )}
      <form class="chat-composer" onSubmit={send} hidden={hidden}>
        <input
          ref={field}
          aria-label={t("chat.message")}
          placeholder={t("chat.placeholder")}
          autocomplete="off"
          enterkeyhint="send"
          dir="auto"
          maxLength={LIMITS.chatCharacters}
          value={draft.value}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <button class="quiet" aria-label={t("chat.send")}>
          <Icon name="send" />
        </button>
        <Problem text={problem} />
      </form>
    </>
  );
}

interface OutgoingProps {
  line: OutgoingLine;
  onTakeOut: (toEdit: boolean) => void;
}

function Outgoing({ line, onTakeOut }: OutgoingProps): VNode {
  const { state, text } = line;
  return (
    <li>
      <div>
        <bdi>{text}</bdi> <small class="muted">{t("chat.lineState", { state })}</small>
        <Problem text={state === "unsent" && line.error ? describeError(line.error) : null} />
      </div>
      {state === "unsent" && (
        <button class="quiet" aria-label={t("chat.edit", { text })} onClick={() => onTakeOut(true)}>
          <Icon name="undo" />
        </button>
      )}
      {state !== "sending" && (
        <button
          class="quiet"
          aria-label={t("chat.delete", { text })}
          onClick={() => onTakeOut(false)}
        >
          <Icon name="close" />
        </button>
      )}
    </li>
  );
}

/** Lines that had not left before a reload come back as unsent. */
function useOutbox({ room, view }: RoomProps): Outbox {
  const [saved, save] = useDraft(view, "outbox");
  const [outbox] = useState(() => {
    const opened = new Outbox(room);
    for (const text of saved.peek().split("\n").filter(Boolean)) opened.keep(text);
    return opened;
  });
  useEffect(() => {
    const stops = [
      status.subscribe((now) => outbox.setOnline(now === "online")),
      outbox.lines.subscribe((lines) => {
        save(lines.flatMap(({ state, text }) => (state === "sending" ? [] : text)).join("\n"));
      }),
    ];
    return () => {
      stops.forEach((stop) => stop());
      outbox.setOnline(false);
    };
  }, [outbox]);
  return outbox;
}

/** A line's event comes before the reply to its command. */
function isDelivered(line: OutgoingLine, { chat, you }: View): boolean {
  return (
    line.state === "sending" && chat.some(({ seat, seq }) => seat === you && seq > line.afterSeq)
  );
}
