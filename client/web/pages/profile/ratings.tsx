/** A player's rating in each duel, and the graph of the one that is chosen. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DUEL_PRESETS, type DuelPreset } from "../../../../shared/game/rules.ts";
import type { Profile, RatingPoint } from "../../../../shared/protocol/history.ts";
import { Choice } from "../../components/choice.tsx";
import { Rating } from "../../components/rating.tsx";
import { Unanswered } from "../../components/unanswered.tsx";
import { t } from "../../i18n/format.ts";
import { useJson } from "../../state/use-json.ts";
import { Empty } from "../../ui/empty.tsx";
import { RatingGraph } from "./rating-graph.tsx";

export function Ratings({ profile: { name, bot, ratings } }: { profile: Profile }): VNode {
  const [preset, setPreset] = useState<DuelPreset>(() =>
    DUEL_PRESETS.reduce((most, each) => (ratings[each].games > ratings[most].games ? each : most)),
  );
  const { games, provisional } = ratings[preset];
  return (
    <section class="card profile-ratings" aria-label={t("profile.ratings")}>
      <header>
        <h2>{t("profile.ratings")}</h2>
        <a href={`/leaderboard?game=${preset}&players=${bot ? "bots" : "people"}`}>
          {t("leaderboard.title")}
        </a>
      </header>
      <Choice label={t("rating.game")} options={DUEL_PRESETS} value={preset} onChange={setPreset}>
        {(each) => (
          <span class="profile-rating">
            <span class="label">{t(`preset.${each}`)}</span>{" "}
            <strong>{ratings[each].games > 0 ? <Rating {...ratings[each]} /> : "–"}</strong>{" "}
            <small class="muted">{t("profile.gameCount", ratings[each])}</small>
          </span>
        )}
      </Choice>
      {games > 0 ? (
        <Graph name={name} preset={preset} games={games} />
      ) : (
        <Empty icon="swords">{t("profile.unrated", { game: t(`preset.${preset}`) })}</Empty>
      )}
      {games > 0 && provisional && <p class="profile-note">{t("profile.provisional")}</p>}
    </section>
  );
}

function Graph({
  name,
  preset,
  games,
}: {
  name: string;
  preset: DuelPreset;
  games: number;
}): VNode {
  const [answer, askAgain] = useJson<{ points: RatingPoint[] }>(
    `/players/${encodeURIComponent(name)}/ratings/${preset}`,
  );
  return (
    <div class="profile-graph">
      {answer?.ok ? (
        <RatingGraph points={answer.value.points} games={games} />
      ) : (
        <Unanswered answer={answer} onRetry={askAgain} />
      )}
    </div>
  );
}
