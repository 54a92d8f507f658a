/** Goes to a room or a tournament by its code or its link. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { Problem } from "../../components/notices.tsx";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import type * as Reader from "./follow-code.ts";
import { isUnreachable } from "./reachability.ts";

const loadReader = (): Promise<typeof Reader> => import("./follow-code.ts");

export function CodeForm(): VNode {
  const { route } = useLocation();
  const [entry, setEntry] = useState("");
  const [problem, setProblem] = useState<string | null>(null);
  // Fetched while the code is typed.
  useImport(entry && !isUnreachable.value ? loadReader : null);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isUnreachable.value) return;
    const reader = await loadReader().catch(() => null);
    const path = reader?.followCode(entry);
    if (path) route(path);
    else setProblem(reader ? t("code.anyInvalid") : t("app.loadFailedText"));
  }

  return (
    <form class="code-form" onSubmit={(event) => void submit(event)}>
      <label>
        <span class="label">{t("code.anyLabel")}</span>
        <input
          value={entry}
          placeholder={t("code.anyPlaceholder")}
          dir={entry ? "ltr" : undefined}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          aria-invalid={problem !== null}
          onInput={(event) => {
            setEntry(event.currentTarget.value);
            setProblem(null);
          }}
        />
      </label>
      <button aria-disabled={isUnreachable.value}>{t("code.go")}</button>
      {isUnreachable.value && <p class="muted">{t("home.needsConnection")}</p>}
      <Problem text={problem} />
    </form>
  );
}
