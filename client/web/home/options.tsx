/** A new room's options, folded away until they are wanted, and checked as they are typed. */
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { PUBLIC_TURN_SECONDS, TURN_RULES } from "../../../shared/game/rules.ts";
import type { Result } from "../../../shared/core/result.ts";
import type { Draft, Plan } from "./draft.ts";

interface OptionsProps {
  draft: Draft;
  plan: Result<Plan>;
  onChange: (draft: Draft) => void;
  hasComputer: boolean;
}

const TURNS = { single: "One shot each", streak: "A hit shoots again", salvo: "Salvo" };

export function Options({ draft, plan, onChange, hasComputer }: OptionsProps): VNode {
  const problemId = useId();
  const isHunt = draft.preset === "hunt";

  function typed(field: "size" | "fleet" | "turnSeconds", label: string, hint?: string): VNode {
    const isWrong = !plan.ok && plan.error.details?.field === `rules.${field}`;
    return (
      <label class={field === "fleet" ? "wide" : ""}>
        <span class="label">{label}</span>
        <input
          value={draft[field]}
          placeholder={hint}
          inputMode={field === "fleet" ? "text" : "numeric"}
          autocomplete="off"
          spellcheck={false}
          aria-invalid={isWrong}
          aria-describedby={isWrong ? problemId : undefined}
          onInput={(event) => onChange({ ...draft, [field]: event.currentTarget.value })}
        />
      </label>
    );
  }

  function ticked(field: "touching" | "listed" | "watchable", label: string): VNode {
    return (
      <label class="wide">
        <input
          type="checkbox"
          checked={draft[field]}
          onChange={(event) => onChange({ ...draft, [field]: event.currentTarget.checked })}
        />
        {label}
      </label>
    );
  }

  function chooseTurns(value: string): void {
    const turnRule = TURN_RULES.find((each) => each === value);
    if (turnRule) onChange({ ...draft, turnRule });
  }

  return (
    <details class="options">
      <summary>{hasComputer ? "Game" : isHunt ? "Hunt" : "Duel"} options</summary>
      <div class="options-fields">
        {typed("size", "Board size")}
        {typed(
          "turnSeconds",
          "Seconds a turn",
          draft.listed ? `${PUBLIC_TURN_SECONDS}` : "No clock",
        )}
        {typed("fleet", isHunt ? "Ship lengths, or “any”" : "Ship lengths", "5 4 3 3 2")}
        <p id={problemId} class="problem wide" role="status">
          {!plan.ok && plan.error.message}
        </p>
        {!isHunt && (
          <label class="wide">
            <span class="label">Turns</span>
            <select
              value={draft.turnRule}
              onChange={(event) => chooseTurns(event.currentTarget.value)}
            >
              {TURN_RULES.map((rule) => (
                <option key={rule} value={rule}>
                  {TURNS[rule]}
                </option>
              ))}
            </select>
          </label>
        )}
        <div class="wide">
          {ticked("touching", "Ships may touch")}
          {ticked("watchable", "Allow spectators")}
          {ticked("listed", `List it, for anyone to ${hasComputer ? "watch" : "join"}`)}
        </div>
      </div>
    </details>
  );
}
