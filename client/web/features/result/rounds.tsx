/** The shot counts of a hunt and of the one before it, side by side. */
import type { VNode } from "preact";
import { isMarked } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { t, joinSentences } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";
import { compareHunts, shotsOfHunt } from "./outcome.ts";
import { pathFor } from "./rematch.tsx";
import { useLastRound } from "./use-last-round.ts";

export function Rounds({ view, previous }: { view: View; previous: string }): VNode {
  const earlier = useLastRound(view, previous);
  return (
    <section class="rounds" aria-label={t("rounds.label")}>
      {earlier.state === "loading" && <p class="muted">{t("rounds.loading")}</p>}
      {earlier.state === "failed" && (
        <p class="muted">{joinSentences(t("rounds.failed"), earlier.problem)}</p>
      )}
      {earlier.state === "ready" && (
        <>
          <p>
            <a href={pathFor(view, previous)} class="label">
              {t("rounds.last")}
            </a>
            <Score hunt={earlier.view} />
          </p>
          <p>
            <span class="label">{t("rounds.this")}</span>
            <Score hunt={view} />
          </p>
          <strong>{compareHunts(earlier.view, view)}</strong>
        </>
      )}
    </section>
  );
}

function Score({ hunt }: { hunt: View }): VNode {
  const shots = shotsOfHunt(hunt);
  const values = { ...subjectOf(hunt, 1), marked: isMarked(hunt) };
  return (
    <span>
      {shots === null ? t("rounds.unfinished", values) : t("rounds.score", { ...values, shots })}
    </span>
  );
}
