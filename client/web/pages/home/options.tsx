/** A new room's options, folded away until they are wanted, and checked as they are typed. */
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Result } from "../../../../shared/core/result.ts";
import { PUBLIC_TURN_SECONDS, TURN_RULES } from "../../../../shared/game/rules.ts";
import type { RoomForm, RoomOptions } from "./room-form.ts";

interface OptionsProps {
  form: RoomForm;
  parsed: Result<RoomOptions>;
  onChange: (form: RoomForm) => void;
  hasComputer: boolean;
}

const TURNS = { single: "One shot each", streak: "A hit shoots again", salvo: "Salvo" };

export function Options({ form, parsed, onChange, hasComputer }: OptionsProps): VNode {
  const problemId = useId();
  const isHunt = form.preset === "hunt";

  function textField(field: "size" | "fleet" | "turnSeconds", label: string, hint?: string): VNode {
    const isWrong = !parsed.ok && parsed.error.details?.field === `rules.${field}`;
    return (
      <label class={field === "fleet" ? "wide" : ""}>
        <span class="label">{label}</span>
        <input
          value={form[field]}
          placeholder={hint}
          inputMode={field === "fleet" ? "text" : "numeric"}
          autocomplete="off"
          spellcheck={false}
          aria-invalid={isWrong}
          aria-describedby={isWrong ? problemId : undefined}
          onInput={(event) => onChange({ ...form, [field]: event.currentTarget.value })}
        />
      </label>
    );
  }

  function checkbox(field: "touching" | "listed" | "watchable", label: string): VNode {
    return (
      <label class="wide">
        <input
          type="checkbox"
          checked={form[field]}
          onChange={(event) => onChange({ ...form, [field]: event.currentTarget.checked })}
        />
        {label}
      </label>
    );
  }

  function chooseTurns(value: string): void {
    const turnRule = TURN_RULES.find((each) => each === value);
    if (turnRule) onChange({ ...form, turnRule });
  }

  return (
    <details class="options">
      <summary>{hasComputer ? "Game" : isHunt ? "Hunt" : "Duel"} options</summary>
      <div class="options-fields">
        {textField("size", "Board size")}
        {textField(
          "turnSeconds",
          "Seconds a turn",
          form.listed ? `${PUBLIC_TURN_SECONDS}` : "No clock",
        )}
        {textField("fleet", isHunt ? "Ship lengths, or “any”" : "Ship lengths", "5 4 3 3 2")}
        <p id={problemId} class="problem wide" role="status">
          {!parsed.ok && parsed.error.message}
        </p>
        {!isHunt && (
          <label class="wide">
            <span class="label">Turns</span>
            <select
              value={form.turnRule}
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
          {checkbox("touching", "Ships may touch")}
          {checkbox("watchable", "Allow spectators")}
          {checkbox("listed", `List it, for anyone to ${hasComputer ? "watch" : "join"}`)}
        </div>
      </div>
    </details>
  );
}
