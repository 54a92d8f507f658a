/** How well the computer plays: one choice for the whole page, which the browser remembers. */
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { BOT_LEVELS, type BotLevel } from "../../../../shared/protocol/view.ts";
import { t } from "../../i18n/format.ts";
import { levelName } from "../../i18n/names.ts";
import { openRecords } from "../../state/storage.ts";

const records = openRecords(() => localStorage);
const stored = records.read("computer").level;

export const level = signal(BOT_LEVELS.find((each) => each === stored) ?? "medium");

export function LevelChoice(): VNode {
  const group = useId();

  function choose(chosen: BotLevel): void {
    level.value = chosen;
    records.write("computer", { level: chosen });
  }

  return (
    <div class="segmented" role="radiogroup" aria-label={t("computer.level")}>
      {BOT_LEVELS.map((each) => (
        <label key={each}>
          <input
            type="radio"
            name={group}
            checked={each === level.value}
            onChange={() => choose(each)}
          />
          {levelName(each)}
        </label>
      ))}
    </div>
  );
}
