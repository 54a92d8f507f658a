/** The two kinds of room that one opens for a friend: a duel and a hunt. */
import type { VNode } from "preact";
import { isPreset } from "../../../../shared/game/rules.ts";
import { t } from "../../i18n/format.ts";
import { DUELS } from "../../i18n/rules.ts";
import { PaceChoice, RatedChoice } from "./game-choices.tsx";
import { withPreset } from "../../components/room-form.ts";
import { StartCard } from "./start-card.tsx";
import { useNewRoom, type NewRoom } from "./use-new-room.tsx";

export function NewDuel(): VNode {
  const newRoom = useNewRoom("classic", { mayBeRated: true });
  return (
    <StartCard
      icon="swords"
      title={t("preset.duel")}
      text={newRoom.summary ?? t("newRoom.unplayable")}
    >
      <DuelChoices {...newRoom} />
      {newRoom.createButton(t("newRoom.duel"), 0)}
      {newRoom.footer}
    </StartCard>
  );
}

export function DuelChoices({ form, setForm, isRatable }: NewRoom): VNode {
  return (
    <>
      <div class="duel-choices">
        <select
          aria-label={t("newRoom.rules")}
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
        <PaceChoice form={form} onChange={setForm} />
      </div>
      <RatedChoice kind="invitation" isPossible={isRatable} />
    </>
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
