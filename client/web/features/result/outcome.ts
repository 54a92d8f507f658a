/** How a game ended, and how two rounds of a hunt compare, in words for the viewer. */
import { opponentOf } from "../../../../shared/game/seat.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { counted, isMarked, MARK, subjectOf } from "../../i18n/wording.ts";

export interface Outcome {
  /** A spectator's is `decided`. */
  mood: "won" | "lost" | "decided" | "called-off";
  label: string;
  title: string;
  detail: string;
}

const LABELS = { won: "Victory", lost: "Defeat", decided: "Result" };

export function outcomeOf(view: View): Outcome {
  const { winner, you, reason } = view;
  if (winner === null) {
    const detail = "It ended before firing began, so nobody wins and no fleet is revealed.";
    return { mood: "called-off", label: "No result", title: "Game called off", detail };
  }
  const [victor, loser] = [subjectOf(view, winner), subjectOf(view, opponentOf(winner))];
  const shots = counted(view.seats[winner]?.stats.fired ?? 0, "shot");
  const details: Partial<Record<string, string>> = {
    sunk: `${victor} sank the fleet in ${shots}.`,
    resigned: `${loser} resigned.`,
    timeout: `${loser} ran out of time.`,
  };
  const mood = you === null ? "decided" : you === winner ? "won" : "lost";
  // Every hunt that is played out ends with the fleet sunk, which is no defeat for its hider.
  const isFullHunt = view.rules.mode === "hunt" && reason === "sunk";
  return {
    mood,
    label: isFullHunt ? "The hunt is over" : LABELS[mood],
    title: `${victor} won`,
    detail: (details[reason ?? ""] ?? "The game is over.") + (isMarked(view) ? ` ${MARK}` : ""),
  };
}

/** The shots that a hunt took; null if it ended with a ship afloat. */
export function shotsOfHunt({ reason, seats }: View): number | null {
  return reason === "sunk" ? (seats[1]?.stats.fired ?? null) : null;
}

/** The hider of `view` was the hunter of `previous`. */
export function compareHunts(previous: View, view: View): string {
  if ([previous, view].some(isMarked)) return "A marked round does not count.";
  const [before, now] = [shotsOfHunt(previous), shotsOfHunt(view)];
  if (before === null && now === null) return "Neither hunt was finished.";
  const better = subjectOf(view, (now ?? Infinity) < (before ?? Infinity) ? 1 : 0);
  if (before === null || now === null) return `${better} finished the only full hunt.`;
  if (before === now) return "The two rounds are level.";
  return `${better} took the two rounds by ${counted(Math.abs(before - now), "shot")}.`;
}
