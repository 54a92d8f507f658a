/** A game against the computer: its level, and a duel or either side of a hunt. */
import "./computer.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Seat } from "../../../sdk/index.ts";
import { t } from "../../i18n/format.ts";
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

  return (
    <StartCard
      icon="robot"
      title={t("computer.title")}
      text={t("computer.manner", { level: level.value })}
      class="computer"
    >
      <LevelChoice />
      <select
        aria-label={t("computer.game")}
        value={GAMES.findIndex((game) => game.preset === form.preset && game.seat === seat)}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
      >
        {GAMES.map(({ name }, index) => (
          <option key={name} value={index}>
            {t(`computer.game.${name}`)}
          </option>
        ))}
      </select>
      {createButton(t("computer.play"), seat, "primary")}
      {footer}
    </StartCard>
  );
}
