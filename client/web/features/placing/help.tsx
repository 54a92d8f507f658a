/** What the placing screen says: the last step as it happens, and the keys. */
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { nameCell } from "../../state/preferences.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Editor } from "./editor.ts";
import { describeNote, isProblem } from "./wording.ts";

export function LastStep({ editor }: { editor: Editor }): VNode {
  const { note } = editor;
  // A new node for each note, or a screen reader would pass over a sentence that is said twice.
  const notes = useRef(0);
  const serial = useMemo(() => ++notes.current, [note]);
  const isWarning = note !== null && isProblem(note);

  // On a phone the button that was refused may be a screen below this line.
  const line = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (note?.step === "refused") line.current?.scrollIntoView({ block: "nearest" });
  }, [note]);

  return (
    <div ref={line} class="placing-note" data-warning={isWarning || undefined}>
      {isWarning && <Icon name="warning" />}
      {!note && <p class="muted">Drag a ship to move it. Tap or click it to turn it.</p>}
      <p role="status" aria-label="Last step">
        {note && <span key={serial}>{describeNote(note, editor, nameCell)}</span>}
      </p>
    </div>
  );
}

/** `id` goes to the short form, which describes the board to a screen reader. */
export function KeyHelp({ id, canRemove }: { id: string; canRemove: boolean }): VNode {
  const keys = [
    ["N", "goes to the next ship"],
    ["Enter", "picks up and puts down"],
    ["Arrows", "move"],
    ["R", "turns"],
    ["Escape", "puts back"],
    ...(canRemove ? [["Delete", "removes"]] : []),
    ["Ctrl+Z", "undoes"],
    ["Ctrl+Y", "redoes"],
    ["Ctrl+V", "pastes a fleet"],
  ];
  return (
    <details class="placing-keys">
      <summary>Keyboard</summary>
      <ul>
        {keys.map(([key, effect]) => (
          <li key={key}>
            <kbd>{key}</kbd> {effect}
          </li>
        ))}
      </ul>
      <p id={id} hidden>
        {keys.map((pair) => pair.join(" ")).join(". ")}.
      </p>
    </details>
  );
}
