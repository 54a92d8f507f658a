/** The rules that two players may change, folded away until they are wanted. */
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Refusal } from "../../../../shared/core/result.ts";
import { TURN_RULES } from "../../../../shared/game/rules.ts";
import { describeRefusal } from "../../components/refusals.ts";
import type { RoomForm } from "../../components/room-form.ts";
import { t } from "../../i18n/format.ts";

interface RuleFieldsProps {
  form: RoomForm;
  refusal: Refusal | null;
  onChange: (form: RoomForm) => void;
}

export function RuleFields({ form, refusal, onChange }: RuleFieldsProps): VNode {
  const problemId = useId();
  const isHunt = form.preset === "hunt";

  function textField(field: "size" | "fleet" | "turnSeconds", label: string, hint?: string): VNode {
    const isWrong = refusal?.details?.field === `rules.${field}`;
    return (
      <label>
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

  function chooseTurns(value: string): void {
    const turnRule = TURN_RULES.find((each) => each === value);
    if (turnRule) onChange({ ...form, turnRule });
  }

  return (
    <details>
      <summary>{t("options.title", { kind: "other" })}</summary>
      <div class="stack">
        {textField("size", t("options.size"))}
        {textField("fleet", isHunt ? t("options.anyFleet") : t("options.fleet"))}
        {textField("turnSeconds", t("options.turnSeconds"), t("options.noClock"))}
        <p id={problemId} class="problem" role="status">
          {refusal &&
            (refusal.details?.cause ? describeRefusal(refusal) : t("options.unreadableFleet"))}
        </p>
        {!isHunt && (
          <label>
            <span class="label">{t("options.turns")}</span>
            <select
              value={form.turnRule}
              onChange={(event) => chooseTurns(event.currentTarget.value)}
            >
              {TURN_RULES.map((rule) => (
                <option key={rule} value={rule}>
                  {t("options.turnRule", { rule })}
                </option>
              ))}
            </select>
          </label>
        )}
        <label>
          <input
            type="checkbox"
            checked={form.touching}
            onChange={(event) => onChange({ ...form, touching: event.currentTarget.checked })}
          />
          {t("options.touching")}
        </label>
      </div>
    </details>
  );
}
