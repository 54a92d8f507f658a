/** A new tournament's rules and options, folded away until they are wanted. */
import type { VNode } from "preact";
import { isPreset, PUBLIC_TURN_SECONDS } from "../../../../shared/game/rules.ts";
import { USUAL_MINUTES } from "../../../../shared/tournament/settings.ts";
import { withPreset, type RoomForm } from "../../components/room-form.ts";
import { t } from "../../i18n/format.ts";
import { DUELS } from "../../i18n/rules.ts";
import { account, hasLobby } from "../../state/account.ts";
import type { TournamentForm } from "./read-form.ts";

interface HostOptionsProps {
  form: TournamentForm;
  change: (changes: Partial<TournamentForm>) => void;
  /** The attributes that name a field, and say whether it is wrong. */
  validity: (field: string) => object;
}

export function HostOptions({ form, change, validity }: HostOptionsProps): VNode {
  const isRace = form.format === "race";
  const rules = isRace ? form.hunt : form.duel;
  const setRules = (next: RoomForm): void => change(isRace ? { hunt: next } : { duel: next });
  const usualMinutes = USUAL_MINUTES[form.format];

  function textField(
    field: string,
    label: string,
    value: string,
    set: (typed: string) => void,
    hint?: string,
  ): VNode {
    return (
      <label key={field}>
        <span class="label">{label}</span>
        <input
          {...validity(field)}
          value={value}
          placeholder={hint}
          inputMode={field === "rules.fleet" ? "text" : "numeric"}
          autocomplete="off"
          onInput={(event) => set(event.currentTarget.value)}
        />
      </label>
    );
  }
  const ruleField = (
    field: "size" | "fleet" | "turnSeconds",
    label: string,
    hint?: string,
  ): VNode =>
    textField(
      `rules.${field}`,
      label,
      rules[field],
      (typed) => setRules({ ...rules, [field]: typed }),
      hint,
    );
  const lengthField = (field: "minutes" | "rounds", label: string, hint: string): VNode =>
    textField(field, label, form[field], (typed) => change({ [field]: typed }), hint);
  const checkbox = (field: "chat" | "generatedNames" | "listed" | "rated"): VNode => (
    <label>
      <input
        {...validity(field)}
        type="checkbox"
        checked={form[field]}
        onChange={(event) => change({ [field]: event.currentTarget.checked })}
      />
      {t(`hostForm.option.${field}`)}
    </label>
  );

  return (
    <div>
      <details>
        <summary>{t("hostForm.rules")}</summary>
        <div class="host-fields">
          {!isRace && (
            <label>
              <span class="label">{t("rating.game")}</span>
              <select
                value={rules.preset}
                onChange={({ currentTarget: { value } }) => {
                  if (isPreset(value)) setRules(withPreset(rules, value));
                }}
              >
                {DUELS.map((preset) => (
                  <option key={preset} value={preset}>
                    {t(`preset.${preset}`)}
                  </option>
                ))}
              </select>
            </label>
          )}
          {usualMinutes !== undefined &&
            lengthField("minutes", t("hostForm.minutes"), `${usualMinutes}`)}
          {form.format === "swiss" &&
            lengthField("rounds", t("hostForm.rounds"), t("hostForm.asNeeded"))}
          {ruleField(
            "turnSeconds",
            t("options.turnSeconds"),
            isRace ? t("options.noClock") : `${PUBLIC_TURN_SECONDS}`,
          )}
          {ruleField("size", t("options.size"))}
          {ruleField("fleet", isRace ? t("options.anyFleet") : t("options.fleet"))}
        </div>
      </details>
      <details>
        <summary>{t("hostForm.more")}</summary>
        {!isRace && checkbox("chat")}
        {checkbox("generatedNames")}
        {hasLobby.value && checkbox("listed")}
        {account.value && !isRace && checkbox("rated")}
      </details>
    </div>
  );
}
