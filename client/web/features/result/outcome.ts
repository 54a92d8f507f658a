/** How a game, a hunt or a match of two hunts ended, in words for the viewer. */
import type { View } from "../../../../shared/protocol/view.ts";
import { matchOf, type Match, type Round } from "../../../../shared/summary/match.ts";
import { huntOf } from "../../../../shared/summary/hunt.ts";
import { outcomeOf, type Outcome } from "../../../../shared/summary/outcome.ts";
import { isMarked } from "../../../../shared/summary/players.ts";
import { t, joinSentences } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";

export interface ResultText {
  /** `scored` is for a hunt that is neither a victory nor a defeat for the viewer. */
  mood: Outcome["result"] | "scored";
  label: string;
  title: string;
  detail: string;
}

/** A hunt whose `round` is not known names no winner, since it may have decided a match. */
export function describeOutcome(view: View, round: Round | null = null): ResultText {
  const game = describeGame(view);
  if (view.rules.mode !== "hunt" || view.winner === null) return game;
  if (round?.round === 2) return describeMatch(matchOf(round.first, view), view, game);
  if (round?.round !== 1 || isMarked(view)) {
    const label = t("result.label", { mood: "scored" });
    return { mood: "scored", label, title: t("result.huntOver"), detail: game.detail };
  }
  const isPlayedOut = huntOf(view).ending === "sunk";
  const label = isPlayedOut ? t("result.huntOver") : game.label;
  return {
    ...game,
    mood: isPlayedOut && game.mood === "lost" ? "scored" : game.mood,
    label: view.previous === null ? label : t("rounds.newMatch"),
  };
}

function describeGame(view: View): ResultText {
  const outcome = outcomeOf(view);
  const { result: mood } = outcome;
  const label = t("result.none");
  if (outcome.result === "no-winner")
    return { mood, label, title: t("result.noWinner"), detail: t("result.noWinnerDetail") };
  if (outcome.result === "called-off") {
    const detail = t("result.calledOffDetail", { cause: outcome.cause ?? "other" });
    return { mood, label, title: t("result.calledOff"), detail };
  }
  const { reason, winner, loser, shots } = outcome;
  const subject = subjectOf(view, reason === "sunk" ? winner : loser);
  return {
    mood,
    label: t("result.label", { mood }),
    title: t("result.winner", subjectOf(view, winner)),
    detail: joinSentences(
      t(`result.reason.${reason}`, { ...subject, shots }),
      isMarked(view) && t("peek.marked"),
    ),
  };
}

function describeMatch(match: Match, view: View, lastHunt: ResultText): ResultText {
  const detail = joinSentences(lastHunt.detail, explainMatch(match, view));
  const label = t("rounds.matchLabel", { mood: match.result });
  if ("winner" in match) {
    const title = t("result.winner", subjectOf(view, match.winner));
    return { mood: match.result, label, title, detail };
  }
  const title = match.result === "draw" ? t("rounds.draw") : t("result.noWinner");
  return { mood: "no-winner", label, title, detail };
}

/** `view` is of the second hunt. */
function explainMatch(match: Match, view: View): string {
  switch (match.reason) {
    case "fewer-shots":
      return t("rounds.winner", { ...subjectOf(view, match.winner), shots: match.margin });
    case "forfeit":
      return t("rounds.forfeit", subjectOf(view, match.loser));
    default:
      return t(`rounds.reason.${match.reason}`);
  }
}

/** The score of each hunt of a match, or how it ended without one. `view` is of the second. */
export function describeHunts({ hunts }: Match, view: View): string[] {
  return hunts.map((hunt) => {
    const values = { ...subjectOf(view, hunt.hunter), marked: hunt.isMarked };
    if (hunt.ending === "sunk") return t("rounds.score", { ...values, shots: hunt.shots });
    if (hunt.ending === "no-result") return t("rounds.unfinished", values);
    return t("rounds.forfeited", { ...subjectOf(view, hunt.by), reason: hunt.reason });
  });
}
