/** How far a tournament is, in a few words: the time to its start or its end, or the round. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatDate } from "../../i18n/dates.ts";
import { formatClock, t } from "../../i18n/format.ts";
import type { Followed } from "../../state/tournaments.ts";

/** A start that is further off is given as a date. */
const COUNTED_SECONDS = 3600;

export function Progress({ view, now }: Pick<Followed, "view" | "now">): VNode {
  const { phase, startsAt, endsAt, round, rounds } = view;
  const target = phase === "open" ? startsAt : phase === "running" ? endsAt : null;
  const leftMs = target === null ? 0 : Math.max(target - now(), 0);
  const [, redraw] = useState({});
  useEffect(() => {
    if (leftMs === 0) return;
    const timer = setTimeout(() => redraw({}), leftMs % 1000 || 1000);
    return () => clearTimeout(timer);
  });

  if (target === null) {
    const isCounted = phase === "running" && rounds !== null;
    return (
      <span>
        {isCounted ? t("progress.round", { round, rounds }) : t("progress.phase", { phase })}
      </span>
    );
  }
  const seconds = Math.ceil(leftMs / 1000);
  const time = formatClock(seconds);
  if (phase === "running") return <span role="timer">{t("progress.left", { time })}</span>;
  if (seconds === 0) return <span>{t("progress.awaitsEntrants")}</span>;
  return seconds > COUNTED_SECONDS ? (
    <span>{t("progress.startsAt", { date: formatDate(target, "minute") })}</span>
  ) : (
    <span role="timer">{t("progress.startsIn", { time })}</span>
  );
}
