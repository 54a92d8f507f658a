/** The best players of each duel, with people and bots apart. The address holds the choice. */
import "../../components/table.css";
import "./leaderboard.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { DUEL_PRESETS } from "../../../../shared/game/rules.ts";
import type { LeaderboardEntry } from "../../../../shared/protocol/history.ts";
import { LEADERBOARD_DAYS, PROVISIONAL_DEVIATION } from "../../../../shared/rating/glicko.ts";
import { Choice } from "../../components/choice.tsx";
import { AccountName } from "../../components/player-name.tsx";
import { Rating } from "../../components/rating.tsx";
import { Unanswered } from "../../components/unanswered.tsx";
import { useTitle } from "../../components/use-title.ts";
import { formatNumber, t } from "../../i18n/format.ts";
import { account } from "../../state/account.ts";
import { useJson } from "../../state/use-json.ts";
import { Empty } from "../../ui/empty.tsx";

const KINDS = ["people", "bots"] as const;

export function Leaderboard(): VNode {
  const { query, route } = useLocation();
  const game = DUEL_PRESETS.find((each) => each === query.game) ?? "classic";
  const players = KINDS.find((each) => each === query.players) ?? "people";
  const [answer, askAgain] = useJson<{ players: LeaderboardEntry[] }>(
    `/leaderboards/${game}?limit=100&bots=${players === "bots"}`,
  );
  const choose = (change: object): void =>
    route(`/leaderboard?${new URLSearchParams({ game, players, ...change }).toString()}`, true);
  useTitle(t("leaderboard.title"));

  return (
    <section class="card leaderboard">
      <h1>{t("leaderboard.title")}</h1>
      <div class="row">
        <Choice
          label={t("rating.game")}
          options={DUEL_PRESETS}
          value={game}
          onChange={(game) => choose({ game })}
        >
          {(preset) => t(`preset.${preset}`)}
        </Choice>
        <Choice
          label={t("leaderboard.players")}
          options={KINDS}
          value={players}
          onChange={(players) => choose({ players })}
        >
          {(kind) => t("leaderboard.kind", { kind })}
        </Choice>
      </div>
      <p class="muted">
        {t("leaderboard.qualifies", { deviation: PROVISIONAL_DEVIATION, days: LEADERBOARD_DAYS })}
      </p>
      {answer?.ok ? (
        <Ranking players={answer.value.players} />
      ) : (
        <Unanswered answer={answer} onRetry={askAgain} />
      )}
    </section>
  );
}

function Ranking({ players }: { players: LeaderboardEntry[] }): VNode {
  if (players.length === 0) {
    return (
      <Empty icon="flag" title={t("leaderboard.none")}>
        {t("leaderboard.noneText")}
      </Empty>
    );
  }
  return (
    <table class="figures" aria-label={t("leaderboard.title")}>
      <thead>
        <tr>
          <th scope="col">{t("leaderboard.rank")}</th>
          <th scope="col" class="figures-name">
            {t("leaderboard.player")}
          </th>
          <th scope="col">{t("rating.rating")}</th>
          <th scope="col">{t("profile.games")}</th>
        </tr>
      </thead>
      <tbody>
        {players.map((player, index) => (
          <tr key={player.name} aria-current={player.name === account.value?.name || undefined}>
            <td>
              <span class="leaderboard-rank">{formatNumber(index + 1)}</span>
            </td>
            <th scope="row">
              <AccountName {...player} />
            </th>
            <td>
              <Rating {...player} />
            </td>
            <td class="muted">{formatNumber(player.games)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
