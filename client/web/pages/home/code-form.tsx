/** Goes to a room or a tournament by its code or its link. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { readTournamentLink, tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import { pathOfLink, readRoomLink } from "../../../../shared/protocol/typed-link.ts";
import { Problem } from "../../components/notices.tsx";
import { t } from "../../i18n/format.ts";
import { offerSeat } from "../../state/tab.ts";

export function CodeForm(): VNode {
  const { route } = useLocation();
  const [entry, setEntry] = useState("");
  const [problem, setProblem] = useState<string | null>(null);

  function submit(event: Event): void {
    event.preventDefault();
    const tournament = readTournamentLink(entry);
    if (tournament) {
      route(tournamentPath(tournament.code, tournament.hostKey));
      return;
    }
    const link = readRoomLink(entry);
    if (!link) {
      setProblem(t("code.invalid"));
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
        <span class="label">{t("code.label")}</span>
        <input
          value={entry}
          placeholder={t("code.placeholder")}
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
      <button aria-label={t("code.goLabel")}>{t("code.go")}</button>
      <Problem text={problem} />
    </form>
  );
}
