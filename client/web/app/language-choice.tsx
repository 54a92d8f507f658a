/** The switch that overrides the browser's language. Each language is a copy of the app, so it reloads. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../components/notices.tsx";
import { t } from "../i18n/format.ts";
import { language } from "../i18n/language.ts";
import { saveLanguage } from "../state/preferences.ts";

const LANGUAGES = import.meta.env.LANGUAGE_NAMES as [tag: string, ownName: string][];
const PROBE_TIMEOUT_MS = 5000;

export function LanguageChoice(): VNode {
  const [problem, setProblem] = useState<string | null>(null);

  async function choose(tag: string): Promise<void> {
    if (tag !== language.tag && !(await isServerUp())) setProblem(t("settings.languageOffline"));
    else if (!saveLanguage(tag)) setProblem(t("settings.languageUnsaved"));
    else if (tag !== language.tag) location.reload();
  }

  return (
    <fieldset>
      <legend>{t("settings.language")}</legend>
      <div class="languages">
        {LANGUAGES.map(([tag, name]) => (
          <button
            key={tag}
            lang={tag}
            translate={false}
            aria-pressed={tag === language.tag}
            onClick={() => void choose(tag)}
          >
            {name}
          </button>
        ))}
      </div>
      <Problem text={problem} />
    </fieldset>
  );
}

function isServerUp(): Promise<boolean> {
  return fetch("/healthz", { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );
}
