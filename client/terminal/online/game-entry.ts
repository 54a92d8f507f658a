/** A game as `games` lists it. */
import { opponentOf } from "../../../shared/game/seat.ts";
import { isAwaited, mustPlace } from "../../../shared/summary/due.ts";
import { isFull } from "../../../shared/summary/players.ts";
import { isWaitingForBoth } from "../../../shared/summary/remedies.ts";
import type { View } from "../../sdk/index.ts";
import { plainText } from "../plain-text.ts";
import { describeTimeLeft } from "./duration.ts";
import { nameOf } from "./wording.ts";

/** The order of the list. */
export const URGENCY = { yourTurn: 0, challenge: 1, waiting: 2, ended: 3 };

export interface GameEntry {
  title: string;
  lines: string[];
  urgency: number;
  /** Among games in which it is your turn, the nearest comes first. */
  deadline: number | null;
}

export function entryOf(view: View, lines: string[]): GameEntry {
  const title = titleOf(view);
  if (isFull(view) && isAwaited(view)) {
    return { title, lines, urgency: URGENCY.yourTurn, deadline: view.deadline };
  }
  const urgency = view.phase === "ended" ? URGENCY.ended : URGENCY.waiting;
  return { title, lines, urgency, deadline: null };
}

function titleOf(view: View): string {
  const { room, rules, you, previous, rated } = view;
  const kind = `${rated ? "rated " : ""}${rules.mode}${previous === null ? "" : " rematch"}`;
  const against = you !== null && isFull(view) ? ` against ${nameOf(view, opponentOf(you))}` : "";
  return plainText(`${room}: ${kind}${against}, ${rules.size} by ${rules.size}`);
}

/** One line, for a player of a game that has not ended. */
export function describeProgress(view: View): string {
  if (!isFull(view)) return describeFreeSeat(view);
  const seconds = view.deadline && Math.max(0, Math.round((view.deadline - view.now) / 1000));
  const clock = seconds === null ? "" : ` ${describeTimeLeft(seconds)} left.`;
  if (mustPlace(view)) return `Your ships are to be placed.${clock}`;
  if (isWaitingForBoth(view)) return "The clock starts when both players are here.";
  if (isAwaited(view)) return `Your turn.${clock}`;
  return `Waiting for your opponent.${clock}`;
}

export function describeFreeSeat({ challenge }: View): string {
  return challenge ? "Waiting for an answer to the challenge." : "Waiting for an opponent.";
}
