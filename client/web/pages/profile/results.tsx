/** A profile's totals: for each kind of game, and against each opponent. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DUEL_PRESETS } from "../../../../shared/game/rules.ts";
import type { Profile } from "../../../../shared/protocol/history.ts";
import { AccountName } from "../../components/player-name.tsx";
import { formatNumber, formatShare, t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { Empty } from "../../ui/empty.tsx";
import { replayPath } from "./game-row.tsx";

const KINDS = [...DUEL_PRESETS, "hunt", "custom"] as const;
const FIRST_OPPONENTS = 5;

export function Results({ profile, isOwner }: { profile: Profile; isOwner: boolean }): VNode {
  const { results, bestHunt } = profile;
  const rows = KINDS.flatMap((kind) => (results[kind] ? { kind, ...results[kind] } : []));
  return (
    <section class="card" aria-label={t("profile.results")}>
      <h2>{t("profile.results")}</h2>
      {rows.length === 0 ? (
        <Empty icon="target">{t("profile.noResults", { isOwner })}</Empty>
      ) : (
        <table class="figures">
          <thead>
            <tr>
              <ScoreHeadings subject={t("rating.game")} />
              <th scope="col">{t("statistics.hitRatio")}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ kind, games, wins, losses, fired, hits }) => (
              <tr key={kind}>
                <th scope="row">{kind === "custom" ? t("profile.custom") : t(`preset.${kind}`)}</th>
                <td>{formatNumber(games)}</td>
                <td>{kind === "hunt" ? "–" : formatNumber(wins)}</td>
                <td>{kind === "hunt" ? "–" : formatNumber(losses)}</td>
                <td>{formatShare(fired > 0 ? hits / fired : null)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {bestHunt && (
        <p class="profile-best">
          {rich("profile.bestHunt", {
            shots: bestHunt.shots,
            game: (text) => <a href={replayPath(bestHunt.room, isOwner)}>{text}</a>,
          })}
        </p>
      )}
    </section>
  );
}

export function Opponents({ profile: { opponents } }: { profile: Profile }): VNode | null {
  const [showsAll, setShowsAll] = useState(false);
  if (opponents.length === 0) return null;
  return (
    <section class="card" aria-label={t("profile.opponents")}>
      <h2>{t("profile.opponents")}</h2>
      <table class="figures">
        <thead>
          <tr>
            <ScoreHeadings subject={t("profile.against")} />
          </tr>
        </thead>
        <tbody>
          {opponents.slice(0, showsAll ? undefined : FIRST_OPPONENTS).map((opponent) => (
            <tr key={opponent.name}>
              <th scope="row">
                <AccountName {...opponent} />
              </th>
              <td>{formatNumber(opponent.games)}</td>
              <td>{formatNumber(opponent.wins)}</td>
              <td>{formatNumber(opponent.losses)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {opponents.length > FIRST_OPPONENTS && (
        <button class="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t("profile.fewer") : t("list.more")}
        </button>
      )}
    </section>
  );
}

function ScoreHeadings({ subject }: { subject: string }): VNode {
  return (
    <>
      <th scope="col" class="figures-name">
        {subject}
      </th>
      <th scope="col">{t("profile.games")}</th>
      <th scope="col">{t("profile.won")}</th>
      <th scope="col">{t("profile.lost")}</th>
    </>
  );
}
