/** What the placing screen says: the last step as it happens, and the keys. */
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Editor } from "./editor.ts";
import { describeNote, isProblem } from "./wording.ts";

const KEYS = [
  "next",
  "lift",
  "move",
  "turn",
  "putBack",
  "remove",
  "undo",
  "redo",
  "paste",
] as const;

export function LastStep({ editor }: { editor: Editor }): VNode {
  const { note } = editor;
  // A new node for each note, or a screen reader would pass over a sentence that is said twice.
  const notes = useRef(0);
  const serial = useMemo(() => ++notes.current, [note]);
  const isWarning = note !== null && isProblem(note);

  // On a phone the button that was pressed may be a screen below this line.
  const line = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (note?.step === "refused" || note?.step === "loaded")
      line.current?.scrollIntoView({ block: "nearest" });
  }, [note]);

  return (
    <div ref={line} class="placing-note" data-warning={isWarning || undefined}>
      {isWarning && <Icon name="warning" />}
      {!note && <p class="muted">{t("placing.hint")}</p>}
      <p role="status" aria-label={t("placing.lastStep")}>
        {note && <span key={serial}>{describeNote(note, editor)}</span>}
      </p>
    </div>
  );
}

/** `id` goes to the short form, which describes the board to a screen reader. */
export function KeyHelp({ id, canRemove }: { id: string; canRemove: boolean }): VNode {
  const keys = KEYS.filter((key) => canRemove || key !== "remove");
  return (
    <details class="placing-keys">
      <summary>{t("placing.keyboard")}</summary>
      <ul>
        {keys.map((key) => (
          <li key={key}>{rich(`keys.${key}`)}</li>
        ))}
      </ul>
      <p id={id} hidden>
        {keys.map((key) => (
          <span key={key}>{rich(`keys.${key}`)}. </span>
        ))}
      </p>
    </details>
  );
}
