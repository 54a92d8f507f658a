/** The two kinds of room that one opens for a friend: a duel and a hunt. */
import type { VNode } from "preact";
import { isPreset } from "../../../../shared/game/rules.ts";
import { DUELS } from "../../i18n/wording.ts";
import { withPreset } from "./room-form.ts";
import { StartCard } from "./start-card.tsx";
import { useNewRoom } from "./use-new-room.tsx";

export function NewDuel(): VNode {
  const { form, setForm, createButton, summary, footer } = useNewRoom("classic");
  return (
    <StartCard icon="swords" title="Duel" text={summary ?? "These options cannot be played."}>
      <label>
        <span class="visually-hidden">Rules</span>
        <select
          value={form.preset}
          onChange={({ currentTarget: { value } }) => {
            if (isPreset(value)) setForm(withPreset(form, value));
          }}
        >
          {DUELS.map(({ preset, title }) => (
            <option key={preset} value={preset}>
              {title}
            </option>
          ))}
        </select>
      </label>
      {createButton("Duel a friend", 0)}
      {footer}
    </StartCard>
  );
}

export function NewHunt(): VNode {
  const { createButton, footer } = useNewRoom("hunt");
  return (
    <StartCard
      icon="target"
      title="Hunt"
      text="One hides a fleet. The other sinks it in as few shots as they can."
    >
      {createButton("Hide a fleet for a friend", 0)}
      {createButton("Hunt a friend's fleet", 1)}
      {footer}
    </StartCard>
  );
}
