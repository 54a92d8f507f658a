/** The two kinds of room that one opens for a friend: a duel and a hunt. */
import type { VNode } from "preact";
import { isPreset } from "../../../../shared/game/rules.ts";
import { t } from "../../i18n/format.ts";
import { DUELS } from "../../i18n/rules.ts";
import { Icon } from "../../ui/icon.tsx";
import { PaceChoice, RatedChoice, wantsRated } from "./game-choices.tsx";
import { withPreset } from "../../components/room-form.ts";
import { isUnreachable } from "./reachability.ts";
import { disabled, StartCard } from "./start-card.tsx";
import { useNewRoom, type NewRoom } from "./use-new-room.tsx";

export function NewDuel(): VNode {
  const newRoom = useNewRoom("classic", { mayBeRated: true });
  const rated = newRoom.isRatable && wantsRated("invitation");
  const game = t("rated.title", { rated, game: t(`preset.${newRoom.form.preset}`) });
  return (
    <StartCard
      opponent="friend"
      icon="swords"
      title={t("preset.duel")}
      button={newRoom.createButton(t("newRoom.duel"), 0)}
      summary={t("start.friend", { game })}
      choices={
        <>
          <DuelChoices {...newRoom} />
          <p class="muted">{newRoom.summary ?? t("newRoom.unplayable")}</p>
        </>
      }
    >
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
  const buttons = [createButton(t("newRoom.hide"), 0), createButton(t("newRoom.hunt"), 1)];
  return (
    <section class="card other-game">
      <h2>
        <Icon name="target" />
        {t("preset.hunt")}
      </h2>
      <p class="muted">{isUnreachable.value ? t("home.needsConnection") : t("newRoom.huntText")}</p>
      <div class="row">{isUnreachable.value ? buttons.map(disabled) : buttons}</div>
      {footer}
    </section>
  );
}
