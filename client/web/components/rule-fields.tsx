/** The fields for a game's rules, which every form that starts one shares. They are checked as they are typed. */
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Refusal } from "../../../shared/core/result.ts";
import { TURN_RULES } from "../../../shared/game/rules.ts";
import { t } from "../i18n/format.ts";
import { describeRefusal } from "./refusals.ts";
import type { RoomForm } from "./room-form.ts";

export interface FormProps {
  form: RoomForm;
  onChange: (form: RoomForm) => void;
}

interface TypedProps extends FormProps {
  refusal: Refusal | null;
  /** What an empty clock field means. */
  usualClock?: string;
}

/** The board's size, the clock and the ships, and what is wrong with them. */
export function TypedRules({ form, onChange, refusal, usualClock }: TypedProps): VNode {
  const problemId = useId();

  function textField(field: "size" | "fleet" | "turnSeconds", label: string, hint?: string): VNode {
    const isWrong = refusal?.details?.field === `rules.${field}`;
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

  const fleetLabel = form.preset === "hunt" ? t("options.anyFleet") : t("options.fleet");
  return (
    <>
      {textField("size", t("options.size"))}
      {form.slowSeconds === null &&
        textField("turnSeconds", t("options.turnSeconds"), usualClock ?? t("options.noClock"))}
      {textField("fleet", fleetLabel, "5 4 3 3 2")}
      <p id={problemId} class="problem wide" role="status">
        {refusal &&
          (refusal.details?.cause ? describeRefusal(refusal) : t("options.unreadableFleet"))}
      </p>
    </>
  );
}

export function TurnRuleChoice({ form, onChange }: FormProps): VNode | null {
  function choose(value: string): void {
    const turnRule = TURN_RULES.find((each) => each === value);
    if (turnRule) onChange({ ...form, turnRule });
  }

  return form.preset === "hunt" ? null : (
    <label class="wide">
      <span class="label">{t("options.turns")}</span>
      <select value={form.turnRule} onChange={(event) => choose(event.currentTarget.value)}>
        {TURN_RULES.map((rule) => (
          <option key={rule} value={rule}>
            {t("options.turnRule", { rule })}
          </option>
        ))}
      </select>
    </label>
  );
}

export function FormCheckbox({
  form,
  onChange,
  field,
  label,
}: FormProps & { field: "touching" | "listed" | "watchable"; label: string }): VNode {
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
