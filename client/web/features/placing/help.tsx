/** What the placing screen says of the last step, as it happens. */
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Editor } from "./editor.ts";
import { describeNote, isProblem } from "./wording.ts";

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
