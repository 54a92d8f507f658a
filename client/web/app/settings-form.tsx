/** The player's settings, as the content of a dialog. */
import type { VNode } from "preact";
import { t } from "../i18n/format.ts";
import { preferences, setPreferences, type Preferences } from "../state/preferences.ts";
import { LanguageChoice } from "./language-choice.tsx";

export function SettingsForm(): VNode {
  return (
    <>
      <LanguageChoice />
      <Choice
        legend={t("settings.theme")}
        name="theme"
        options={[
          ["system", t("settings.system")],
          ["light", t("settings.light")],
          ["dark", t("settings.dark")],
        ]}
      />
      <Choice
        legend={t("settings.coordinates")}
        name="coordinates"
        options={[
          ["letters", t("settings.letters")],
          ["numbers", t("settings.numbers")],
        ]}
        hint={t("settings.coordinatesHint")}
      />
      <Choice
        legend={t("settings.sound")}
        name="sound"
        options={[
          [false, t("settings.off")],
          [true, t("settings.on")],
        ]}
      />
    </>
  );
}

interface ChoiceProps<Name extends keyof Preferences> {
  legend: string;
  name: Name;
  options: [value: Preferences[Name], text: string][];
  hint?: string;
}

function Choice<Name extends keyof Preferences>(props: ChoiceProps<Name>): VNode {
  const { legend, name, options, hint } = props;
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="segmented">
        {options.map(([value, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={preferences.value[name] === value}
              onChange={() => setPreferences({ [name]: value })}
            />
            {text}
          </label>
        ))}
      </div>
      {hint && <p class="settings-hint muted">{hint}</p>}
    </fieldset>
  );
}
