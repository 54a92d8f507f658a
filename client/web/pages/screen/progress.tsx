/** Where a tournament stands in time: the countdown, the round and its clock, or the time left. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { roundName } from "../../components/tournament/bracket.tsx";
import { formatClock, t } from "../../i18n/format.ts";
import { formatName } from "../../components/tournament/formats.ts";
import type { Broadcast } from "./use-broadcast.ts";

const TICK_MS = 250;
const LOW_SECONDS = 30;

export function Progress({ view, now }: Pick<Broadcast, "view" | "now">): VNode {
  const { phase, format, round, rounds, startsAt, endsAt, roundStartedAt } = view;
  if (phase === "ended") return <p class="screen-progress">{t("screen.results")}</p>;
  if (phase === "open") {
    if (startsAt === null) return <p class="screen-progress">{formatName(format)}</p>;
    return <Clock label={t("screen.startsIn")} now={now} until={startsAt} />;
  }
  if (endsAt !== null) return <Clock label={t("screen.timeLeft")} now={now} until={endsAt} />;
  const label =
    format === "knockout"
      ? roundName(view, round)
      : t("screen.round", { round, rounds: rounds ?? round });
  return <Clock label={label} now={now} since={roundStartedAt ?? view.now} />;
}

type ClockProps = { label: string; now: () => number } & ({ until: number } | { since: number });

function Clock(props: ClockProps): VNode {
  const [, redraw] = useState({});
  useEffect(() => {
    const timer = setInterval(() => redraw({}), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const seconds =
    "until" in props
      ? Math.ceil((props.until - props.now()) / 1000)
      : Math.floor((props.now() - props.since) / 1000);
  return (
    <p class="screen-progress">
      {props.label}{" "}
      <b role="timer" data-low={"until" in props && seconds <= LOW_SECONDS}>
        {formatClock(Math.max(seconds, 0))}
      </b>
    </p>
  );
}
