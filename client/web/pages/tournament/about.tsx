/** A tournament's format, tie-breaks and rules, in a few words. */
import type { VNode } from "preact";
import type { TournamentView } from "../../../../shared/protocol/tournament.ts";
import { estimateMinutes } from "../../../../shared/tournament/estimate.ts";
import { joinSentences, t } from "../../i18n/format.ts";
import { explainFormat, formatEstimate } from "../../components/tournament/formats.ts";
import { describeGame } from "../../i18n/rules.ts";

export function About({ view }: { view: TournamentView }): VNode {
  const { format, minutes, phase, entrantCount } = view;
  const time = formatEstimate(estimateMinutes(view, entrantCount));
  return (
    <section class="card tournament-about">
      <h2>{t("tournament.about")}</h2>
      <p>
        {joinSentences(
          explainFormat(format),
          minutes !== null && t("estimate.fixed", { isRace: format === "race", minutes }),
          minutes === null && phase === "open" && entrantCount > 1 && t("estimate.field", { time }),
        )}
      </p>
      <p>{t(`formatRanking.${format}`)}</p>
      <p class="muted">{describeGame(view)}</p>
    </section>
  );
}
