/** The two hunts of a match side by side, or why the earlier one is missing. */
import type { VNode } from "preact";
import { matchOf } from "../../../../shared/summary/match.ts";
import type { View } from "../../../sdk/index.ts";
import { t, joinSentences } from "../../i18n/format.ts";
import { describeHunts } from "./outcome.ts";
import { pathFor } from "./rematch.tsx";
import type { RoundSearch } from "./use-round.ts";

export function Rounds({ view, search }: { view: View; search: RoundSearch }): VNode | null {
  const content = contentOf(view, search);
  return (
    content && (
      <section class="rounds" aria-label={t("rounds.label")}>
        {content}
      </section>
    )
  );
}

function contentOf(view: View, search: RoundSearch): VNode | null {
  if (search.state === "loading") return <p class="muted">{t("rounds.loading")}</p>;
  if (search.state === "failed") {
    return (
      <>
        <p class="muted">{joinSentences(t("rounds.failed"), search.problem)}</p>
        <button onClick={search.retry}>{t("common.tryAgain")}</button>
      </>
    );
  }
  const { found } = search;
  if (found.round === 1) return null;
  if (found.round === null) return <p class="muted">{t(`rounds.unknown.${found.cause}`)}</p>;
  const [first, second] = describeHunts(matchOf(found.first, view), view);
  return (
    <>
      <p>
        <a href={pathFor(view, found.first.room)} class="label">
          {t("rounds.last")}
        </a>
        <span>{first}</span>
      </p>
      <p>
        <span class="label">{t("rounds.this")}</span>
        <span>{second}</span>
      </p>
    </>
  );
}
