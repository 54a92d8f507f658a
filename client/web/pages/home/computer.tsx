/** A game against the computer: its level, and a duel or either side of a hunt. */
import "./computer.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Preset } from "../../../../shared/game/rules.ts";
import type { Seat } from "../../../sdk/index.ts";
import { DUELS } from "../../i18n/wording.ts";
import { level, LevelChoice } from "./level.tsx";
import { withPreset } from "./room-form.ts";
import { StartCard } from "./start-card.tsx";
import { useNewRoom } from "./use-new-room.tsx";

const GAMES: { title: string; preset: Preset; seat: Seat }[] = [
  ...DUELS.map(({ preset, title }) => ({ title: `${title} duel`, preset, seat: 0 as const })),
  { title: "Hunt its fleet", preset: "hunt", seat: 1 },
  { title: "Hide from it", preset: "hunt", seat: 0 },
];

const MANNERS = {
  easy: "It plays like a beginner.",
  medium: "It searches in a pattern.",
  expert: "It weighs the odds of every cell.",
};

export function Computer(): VNode {
  const { form, setForm, createButton, footer } = useNewRoom("classic", level.value);
  const [seat, setSeat] = useState<Seat>(0);

  function choose(index: number): void {
    const game = GAMES[index];
    if (!game) return;
    setSeat(game.seat);
    if (game.preset !== form.preset) setForm(withPreset(form, game.preset));
  }

  return (
    <StartCard icon="robot" title="Computer" text={MANNERS[level.value]} class="computer">
      <LevelChoice />
      <select
        aria-label="Game against the computer"
        value={GAMES.findIndex((game) => game.preset === form.preset && game.seat === seat)}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
      >
        {GAMES.map(({ title }, index) => (
          <option key={title} value={index}>
            {title}
          </option>
        ))}
      </select>
      {createButton("Play the computer", seat, "primary")}
      {footer}
    </StartCard>
  );
}
