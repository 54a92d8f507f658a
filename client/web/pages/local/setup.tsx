/** Sets up a game for two players on one device. */
import "./setup.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import { isPreset } from "../../../../shared/game/rules.ts";
import { bySeat, SEATS } from "../../../../shared/game/seat.ts";
import { formOf, readForm, withPreset } from "../../components/room-form.ts";
import { useTitle } from "../../components/use-title.ts";
import { t } from "../../i18n/format.ts";
import { describeRules, DUELS } from "../../i18n/rules.ts";
import { startForTwo } from "../../state/local/start.ts";
import { RuleFields } from "./rule-fields.tsx";

export function Setup(): VNode {
  const { route } = useLocation();
  const [form, setForm] = useState(() => formOf("classic"));
  const [names, setNames] = useState<[string, string]>(["", ""]);
  const parsed = readForm(form);
  const isHunt = form.preset === "hunt";
  useTitle(t("local.title"));

  function start(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    if (parsed.ok) {
      route(startForTwo(parsed.value.rules, names));
      return;
    }
    event.currentTarget.querySelector("details")?.setAttribute("open", "");
    event.currentTarget.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }

  return (
    <form class="card narrow local-setup" onSubmit={start}>
      <h1>{t("local.title")}</h1>
      <p class="muted">{t("local.lead")}</p>
      {SEATS.map((seat) => (
        <label key={seat}>
          <span class="label">
            {seat === 0 ? t("local.firstName", { isHunt }) : t("local.secondName", { isHunt })}
          </span>
          <input
            value={names[seat]}
            placeholder={t("common.optional")}
            maxLength={LIMITS.nameCharacters}
            autocomplete="off"
            dir="auto"
            onInput={({ currentTarget: { value } }) =>
              setNames(bySeat((each) => (each === seat ? value : names[each])))
            }
          />
        </label>
      ))}
      <label>
        <span class="label">{t("local.rules")}</span>
        <select
          value={form.preset}
          onChange={({ currentTarget: { value } }) => {
            if (isPreset(value)) setForm(withPreset(form, value));
          }}
        >
          {[...DUELS, "hunt" as const].map((preset) => (
            <option key={preset} value={preset}>
              {t(`preset.${preset}`)}
            </option>
          ))}
        </select>
      </label>
      <button class="primary">{t("local.start")}</button>
      {parsed.ok && <p class="muted local-terms">{describeRules(parsed.value.rules)}</p>}
      <RuleFields form={form} refusal={parsed.ok ? null : parsed.error} onChange={setForm} />
      <p class="muted local-terms">{t("local.note")}</p>
    </form>
  );
}
