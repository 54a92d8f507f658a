/** The two kinds of room that one opens for a friend: a duel and a hunt. */
import type { VNode } from "preact";
import { isPreset } from "../../../../shared/game/rules.ts";
import { t } from "../../i18n/format.ts";
import { DUELS } from "../../i18n/rules.ts";
import { withPreset } from "./room-form.ts";
import { StartCard } from "./start-card.tsx";
import { useNewRoom } from "./use-new-room.tsx";

export function NewDuel(): VNode {
  const { form, setForm, createButton, summary, footer } = useNewRoom("classic");
  return (
    <StartCard icon="swords" title={t("preset.duel")} text={summary ?? t("newRoom.unplayable")}>
      <label>
        <span class="visually-hidden">{t("newRoom.rules")}</span>
        <select
          value={form.preset}
          onChange={({ currentTarget: { value } }) => {
            if (isPreset(value)) setForm(withPreset(form, value));
          }}
        >
          {DUELS.map((preset) => (
            <option key={preset} value={preset}>
              {t(`preset.${preset}`)}
            </option>
          ))}
        </select>
      </label>
      {createButton(t("newRoom.duel"), 0)}
      {footer}
    </StartCard>
  );
}

export function NewHunt(): VNode {
  const { createButton, footer } = useNewRoom("hunt");
  return (
    <StartCard icon="target" title={t("preset.hunt")} text={t("newRoom.huntText")}>
      {createButton(t("newRoom.hide"), 0)}
      {createButton(t("newRoom.hunt"), 1)}
      {footer}
    </StartCard>
  );
}
