/** Goes to a room or a tournament by its code or its link. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { toAsciiForms } from "../../../../shared/core/ascii.ts";
import { readTournamentLink, tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import { pathOfLink, readRoomLink } from "../../../../shared/protocol/typed-link.ts";
import { Problem } from "../../components/notices.tsx";
import { t } from "../../i18n/format.ts";
import { offerSeat } from "../../state/tab.ts";
import { isUnreachable } from "./reachability.ts";

export function CodeForm(): VNode {
  const { route } = useLocation();
  const [entry, setEntry] = useState("");
  const [problem, setProblem] = useState<string | null>(null);

  function submit(event: Event): void {
    event.preventDefault();
    if (isUnreachable.value) return;
    const text = toAsciiForms(entry);
    const tournament = readTournamentLink(text);
    if (tournament) {
      route(tournamentPath(tournament.code, tournament.hostKey));
      return;
    }
    const link = readRoomLink(text);
    if (!link) {
      setProblem(t("code.anyInvalid"));
      return;
    }
    // A private link's secret never goes into the address.
    const { code, secret, isForSpectators } = link;
    if (secret !== null && !isForSpectators) offerSeat({ room: code, secret });
    route(pathOfLink({ ...link, secret: null }));
  }

  return (
    <form class="code-form" onSubmit={submit}>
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
