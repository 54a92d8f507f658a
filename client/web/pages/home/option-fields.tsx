/** The fields of a new room's options, which are checked as they are typed. */
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Result } from "../../../../shared/core/result.ts";
import {
  isSlow,
  MISSED_TURNS_TO_LOSE,
  PUBLIC_TURN_SECONDS,
  TURN_RULES,
} from "../../../../shared/game/rules.ts";
import { describeRefusal } from "../../components/refusals.ts";
import { joinSentences, t } from "../../i18n/format.ts";
import { describeClock } from "../../i18n/rules.ts";
import { hasAccounts, hasLobby } from "../../state/account.ts";
import { PaceChoice } from "./game-choices.tsx";
import type { RoomForm, RoomOptions } from "../../components/room-form.ts";

export interface OptionsProps {
  form: RoomForm;
  parsed: Result<RoomOptions>;
  onChange: (form: RoomForm) => void;
  hasComputer: boolean;
}

export function OptionFields({ form, parsed, onChange, hasComputer }: OptionsProps): VNode {
  const problemId = useId();
  const isHunt = form.preset === "hunt";
  const turnSeconds = parsed.ok ? parsed.value.rules.turnSeconds : null;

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
    <div class="options-fields">
      {textField("size", t("options.size"))}
      {form.slowSeconds === null &&
        textField(
          "turnSeconds",
          t("options.turnSeconds"),
          form.listed || (parsed.ok && parsed.value.rated)
            ? `${PUBLIC_TURN_SECONDS}`
            : t("options.noClock"),
        )}
      {textField("fleet", isHunt ? t("options.anyFleet") : t("options.fleet"), "5 4 3 3 2")}
      <p id={problemId} class="problem wide" role="status">
        {!parsed.ok &&
          (parsed.error.details?.cause
            ? describeRefusal(parsed.error)
            : t("options.unreadableFleet"))}
      </p>
      {isHunt && !hasComputer && hasAccounts.value && (
        <div class="wide duel-choices">
          <PaceChoice form={form} onChange={onChange} />
        </div>
      )}
      {!isHunt && (
        <label class="wide">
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
      <div class="wide">
        {checkbox("touching", t("options.touching"))}
        {checkbox("watchable", t("options.watchable"))}
        {hasLobby.value && checkbox("listed", t("options.listed", { hasComputer }))}
      </div>
      <p class="muted wide" role="status">
        {!parsed.ok
          ? ""
          : turnSeconds === null
            ? t("options.listedClock", { seconds: PUBLIC_TURN_SECONDS })
            : joinSentences(
                describeClock(turnSeconds),
                !isSlow({ turnSeconds }) && t("clock.runsOut", { turns: MISSED_TURNS_TO_LOSE }),
              )}
      </p>
    </div>
  );
}
