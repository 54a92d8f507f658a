/** A game against the computer: its level, and a duel or either side of a hunt. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Seat } from "../../../sdk/index.ts";
import { t } from "../../i18n/format.ts";
import { levelName } from "../../i18n/names.ts";
import { DUELS } from "../../i18n/rules.ts";
import { level, LevelChoice } from "./level.tsx";
import { withPreset } from "../../components/room-form.ts";
import { StartCard } from "./start-card.tsx";
import { useNewRoom } from "./use-new-room.tsx";

const GAMES = [
  ...DUELS.map((preset) => ({ name: preset, preset, seat: 0 as const })),
  { name: "hunt", preset: "hunt", seat: 1 },
  { name: "hide", preset: "hunt", seat: 0 },
] as const;

export function Computer(): VNode {
  const { form, setForm, createButton, footer } = useNewRoom("classic", { opponent: level.value });
  const [seat, setSeat] = useState<Seat>(0);

  function choose(index: number): void {
    const game = GAMES[index];
    if (!game) return;
    setSeat(game.seat);
    if (game.preset !== form.preset) setForm(withPreset(form, game.preset));
  }

  const chosen = GAMES.findIndex((game) => game.preset === form.preset && game.seat === seat);
  const names = GAMES.map(({ name }) => t(`computer.game.${name}`));
  return (
    <StartCard
      opponent="computer"
      icon="robot"
      title={t("computer.title")}
      button={createButton(t("computer.play"), seat)}
      summary={t("start.computer", { level: levelName(level.value), game: names[chosen] ?? "" })}
      choices={
        <>
          <LevelChoice />
          <p class="muted">{t("computer.manner", { level: level.value })}</p>
          <select
            aria-label={t("computer.game")}
            value={chosen}
            onChange={(event) => choose(event.currentTarget.selectedIndex)}
          >
            {names.map((name, index) => (
              <option key={index} value={index}>
                {name}
              </option>
            ))}
          </select>
        </>
      }
    >
      {footer}
    </StartCard>
  );
}
