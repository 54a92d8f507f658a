/** A tournament before its start: how to get in, and who has. */
import type { VNode } from "preact";
import { tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import type { TournamentView } from "../../../../shared/protocol/tournament.ts";
import { LinkField, useSharedOrigin } from "../../components/link-field.tsx";
import { QrCode } from "../../components/qr-code.tsx";
import { EntrantName } from "../../components/tournament/standings.tsx";
import { t } from "../../i18n/format.ts";
import { spellCode } from "../../i18n/names.ts";
import type { Followed } from "../../state/tournaments.ts";
import { Empty } from "../../ui/empty.tsx";
import { usePages } from "./pages.tsx";
import { useRemoval } from "./remove-entrant.tsx";

export function Lobby({ followed }: { followed: Followed }): VNode {
  const { view } = followed;
  const { page, pager } = usePages(view, "standings");
  const removal = useRemoval(followed);
  const invitation = view.entryOpen && <Invitation view={view} showsQrCode />;
  return (
    <>
      {view.hosting && invitation}
      <section class="card">
        <h2>{t("lobby.entrants", { count: view.entrantCount })}</h2>
        {view.entrantCount === 0 ? (
          <Empty icon="flag">{t("lobby.empty")}</Empty>
        ) : (
          <ul class="tournament-entrants">
            {page.standings.map((row) => (
              <li key={row.entrant} aria-current={row.entrant === view.you?.entrant || undefined}>
                <EntrantName entrant={row} />
                {removal.button(row)}
              </li>
            ))}
          </ul>
        )}
        {pager}
        {removal.dialog}
      </section>
      {!view.hosting && invitation}
    </>
  );
}

interface InvitationProps {
  view: TournamentView;
  showsQrCode?: boolean;
}

export function Invitation({ view, showsQrCode = false }: InvitationProps): VNode {
  const address = useSharedOrigin();
  const path = tournamentPath(view.code);
  return (
    <section class="card tournament-invitation" aria-label={t("lobby.invite")}>
      <div class="stack">
        <div>
          <p class="muted">
            {t("lobby.code", { host: new URL(address?.origin ?? location.origin).host })}
          </p>
          <p class="tournament-code" translate={false}>
            {spellCode(view.code)}
          </p>
        </div>
        <LinkField label={t("lobby.link")} path={path} offersQrCode={!showsQrCode} />
      </div>
      {showsQrCode && address && <QrCode text={address.origin + path} />}
    </section>
  );
}
