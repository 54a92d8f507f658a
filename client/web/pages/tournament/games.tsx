/** A tournament's games, the running ones first, each a link to watch it. */
import "../../components/tournament/list.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { SEATS } from "../../../../shared/game/seat.ts";
import { watchPath } from "../../../../shared/protocol/room-link.ts";
import type { TournamentGame, TournamentView } from "../../../../shared/protocol/tournament.ts";
import { isolate, joinSentences, t } from "../../i18n/format.ts";
import { usePages } from "./pages.tsx";

const SHOWN_AT_FIRST = 16;

export function Games({ view }: { view: TournamentView }): VNode {
  const { page, pager } = usePages(view, "games");
  const [showsAll, setShowsAll] = useState(false);
  const isWhole = pager === null;
  const games = isWhole
    ? view.games.toReversed().sort((a, b) => Number(a.ended) - Number(b.ended))
    : page.games;
  const isCut = isWhole && !showsAll && games.length > SHOWN_AT_FIRST;
  return (
    <section class="card">
      <h2>{t("profile.games")}</h2>
      {pager}
      <ul class="tournament-list">
        {(isCut ? games.slice(0, SHOWN_AT_FIRST) : games).map((game) => (
          <li key={game.room ?? `${game.round} ${game.slot}`}>
            <Game game={game} hasRounds={view.format !== "arena"} />
          </li>
        ))}
      </ul>
      {isWhole && games.length > SHOWN_AT_FIRST && (
        <button onClick={() => setShowsAll(!showsAll)}>
          {t("pairing.showAll", { isCut, count: games.length })}
        </button>
      )}
    </section>
  );
}

function Game({ game, hasRounds }: { game: TournamentGame; hasRounds: boolean }): VNode {
  const { room, round, ended, winner, forfeit } = game;
  const names = SEATS.map((seat) => isolate(game.names[seat] ?? t("standings.nameless")));
  const [first = "", second = ""] = winner === 1 ? names.toReversed() : names;
  const content = (
    <>
      <span>
        <strong>{t("pairing.names", { isWon: winner !== null, first, second })}</strong>
        <small>
          {joinSentences(
            hasRounds && t("pairing.round", { round }),
            ended && forfeit && t("pairing.forfeit", { isWon: winner !== null }),
            ended && !forfeit && winner === null && t("pairing.void"),
          )}
        </small>
      </span>
      {room !== null && !forfeit && (
        <span class="badge" data-live={!ended}>
          {t("pairing.open", { ended })}
        </span>
      )}
    </>
  );
  return room === null || forfeit ? <div>{content}</div> : <a href={watchPath(room)}>{content}</a>;
}
