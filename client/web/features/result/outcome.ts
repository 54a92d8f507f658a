/** How a game ended, and how two rounds of a hunt compare, in words for the viewer. */
import type { View } from "../../../../shared/protocol/view.ts";
import { outcomeOf, type Outcome } from "../../../../shared/summary/outcome.ts";
import { isMarked } from "../../../../shared/summary/players.ts";
import { t, joinSentences } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";

export interface ResultText {
  mood: Outcome["result"];
  label: string;
  title: string;
  detail: string;
}

export function describeOutcome(view: View): ResultText {
  const outcome = outcomeOf(view);
  const { result: mood } = outcome;
  if (!("winner" in outcome)) {
    const detail = t("result.calledOffDetail", outcome);
    return { mood, label: t("result.none"), title: t("result.calledOff"), detail };
  }
  const { reason, winner, loser, shots, isFullHunt } = outcome;
  const subject = subjectOf(view, reason === "sunk" ? winner : loser);
  return {
    mood,
    label: isFullHunt ? t("result.huntOver") : t("result.label", { mood }),
    title: t("result.winner", subjectOf(view, winner)),
    detail: joinSentences(
      t(`result.reason.${reason}`, { ...subject, shots }),
      isMarked(view) && t("peek.marked"),
    ),
  };
}

/** The shots that a hunt took; null if it ended with a ship afloat. */
export function shotsOfHunt({ reason, seats }: View): number | null {
  return reason === "sunk" ? (seats[1]?.stats.fired ?? null) : null;
}

/** The hider of `view` was the hunter of `previous`. */
export function compareHunts(previous: View, view: View): string {
  if ([previous, view].some(isMarked)) return t("rounds.marked");
  const [before, now] = [shotsOfHunt(previous), shotsOfHunt(view)];
  if (before === null && now === null) return t("rounds.neither");
  const better = subjectOf(view, (now ?? Infinity) < (before ?? Infinity) ? 1 : 0);
  if (before === null || now === null) return t("rounds.onlyFullHunt", better);
  if (before === now) return t("rounds.level");
  return t("rounds.winner", { ...better, shots: Math.abs(before - now) });
}
