/** The keys of the placing screen. */
import type { VNode } from "preact";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";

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
