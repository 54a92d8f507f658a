/** Tells a guest that the host has freed their seat. */
import type { VNode } from "preact";
import { watchPath } from "../../../../shared/protocol/room-link.ts";
import { t } from "../../i18n/format.ts";
import { spellCode } from "../../i18n/names.ts";
import { EntryCard } from "./entry-card.tsx";

export function Unseated({ code, mayWatch }: { code: string; mayWatch: boolean }): VNode {
  const caption = t("entry.room", { code: spellCode(code) });
  return (
    <EntryCard icon="flag" caption={caption} title={t("unseated.title")}>
      <p class="muted">{t("unseated.text")}</p>
      <a href="/" class="button primary">
        {t("full.startOwn")}
      </a>
      {mayWatch && (
        <a href={watchPath(code)} class="button">
          {t("full.watch")}
        </a>
      )}
    </EntryCard>
  );
}
