/** A knockout's bracket. Until a large one is down to its last rounds, the games of the current one. */
import "./bracket.css";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { roomPath, watchPath } from "../../../../shared/protocol/room-link.ts";
import type { TournamentView } from "../../../../shared/protocol/tournament.ts";
import { t } from "../../i18n/format.ts";
import { bracketRounds, matchOf, type Line, type Match } from "./bracket-rounds.ts";

interface BracketProps {
  view: TournamentView;
  /** The most rounds to show. */
  depth?: number;
}

export function Bracket({ view, depth = 6 }: BracketProps): VNode | null {
  const rounds = bracketRounds(view, depth);
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const current = frame.current?.querySelector("[data-current=true]");
    if (!frame.current || !current) return;
    // Not `scrollIntoView`, which would move the page too.
    const [inner, outer] = [current.getBoundingClientRect(), frame.current.getBoundingClientRect()];
    frame.current.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }, [view.round]);

  if (view.round === 0) return null;
  if (rounds.length === 0) return <EarlyRound view={view} limit={2 ** depth} />;
  return (
    <div ref={frame} class="bracket" role="group" aria-label={t("bracket.title")} tabIndex={0}>
      {rounds.map(({ round, matches }) => (
        <div key={round} class="bracket-round" data-current={round === view.round}>
          <p class="bracket-heading">{roundName(view, round)}</p>
          <ol aria-label={roundName(view, round)}>
            {matches.map((match) => (
              <li key={match.slot}>
                <MatchCard view={view} match={match} />
              </li>
            ))}
          </ol>
        </div>
      ))}
    </div>
  );
}

/** Such as "Semi-finals". */
export function roundName({ rounds }: TournamentView, round: number): string {
  const left = 2 ** ((rounds ?? round) - round + 1);
  return t("bracket.round", { left });
}

function EarlyRound({ view, limit }: { view: TournamentView; limit: number }): VNode {
  const games = view.games.filter(({ round }) => round === view.round).slice(0, limit);
  return (
    <div class="bracket-early" role="group" aria-label={t("bracket.title")}>
      <p class="bracket-heading">{roundName(view, view.round)}</p>
      <ul>
        {games.map((game) => (
          <li key={game.slot}>
            <MatchCard view={view} match={matchOf(game)} />
          </li>
        ))}
      </ul>
      <p class="muted">{t("bracket.early", { count: view.runningCount })}</p>
    </div>
  );
}

function MatchCard({ view, match }: { view: TournamentView; match: Match }): VNode {
  const { state, room } = match;
  const isOwn = match.lines.some((line) => line && line.entrant === view.you?.entrant);
  const lines = match.lines.map((line, index) => (
    <span
      key={index}
      class="bracket-line"
      data-result={line?.result}
      data-you={line !== null && line.entrant === view.you?.entrant}
    >
      {line ? (
        <Entrant line={line} state={state} />
      ) : (
        <i class={state === "upcoming" ? "visually-hidden" : undefined}>
          {t("bracket.empty", { state })}
        </i>
      )}{" "}
      {index === 0 && state === "running" && <small>{t("bracket.live")} </small>}
    </span>
  ));
  return room === null || state === "forfeit" ? (
    <div class="bracket-match" data-state={state}>
      {lines}
    </div>
  ) : (
    <a class="bracket-match" data-state={state} href={isOwn ? roomPath(room) : watchPath(room)}>
      {lines}
    </a>
  );
}

function Entrant({ line, state }: { line: Line; state: Match["state"] }): VNode {
  return (
    <>
      <bdi>{line.name ?? t("standings.nameless")}</bdi>{" "}
      {line.result === "won" && (
        <span class="bracket-won" role="img" aria-label={t("bracket.won")} />
      )}
      {line.result === "lost" && state === "forfeit" && <small>{t("bracket.forfeit")}</small>}
    </>
  );
}
