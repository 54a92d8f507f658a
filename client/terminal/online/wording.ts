/** The words for a room's players, rules and result. Other people's text is made plain here. */
import { listLengths } from "../../../shared/game/fleet.ts";
import { verifyGame } from "../../../shared/room/proof.ts";
import { outcomeOf } from "../../../shared/summary/outcome.ts";
import { playerIn, subjectIn, type Subject } from "../../../shared/summary/players.ts";
import type { Rules, Seat, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { plainText } from "../plain-text.ts";

const TURNS: Record<Rules["turnRule"], string> = {
  single: "One shot a turn.",
  streak: "A hit shoots again.",
  salvo: "One shot a turn for each ship afloat.",
};

export const REMATCH_GREETING = "The rematch begins, with the seats swapped.";

export function nameOf(view: View, seat: Seat): string {
  return plainText(describeSubject(playerIn(view, seat)));
}

/** "You" for the viewer, and otherwise the name. */
export function subjectOf(view: View, seat: Seat): string {
  return plainText(describeSubject(subjectIn(view, seat)));
}

function describeSubject(subject: Subject): string {
  switch (subject.kind) {
    case "you":
      return "You";
    case "named":
      return subject.name;
    case "computer":
      return `${subject.level.charAt(0).toUpperCase()}${subject.level.slice(1)} computer`;
    case "unnamed":
      return `Player ${subject.number}`;
  }
}

/** Says that a seat has used cheat mode. */
export function describePeek(view: View, seat: Seat): string {
  return `${subjectOf(view, seat)} saw the hidden ships, so the game is marked.`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeRoom({ room, rules }: View): string {
  const { mode, size, fleet, touching, turnRule, turnSeconds } = rules;
  const ships = fleet === "any" ? "any fleet" : `ships of ${listLengths(fleet)}`;
  const sentences = [
    `Room ${room}: a ${mode}, ${size} by ${size}, ${ships}.`,
    !touching && "Ships may not touch.",
    mode === "duel" && TURNS[turnRule],
    turnSeconds !== null && `A turn lasts ${turnSeconds} s.`,
  ];
  return plainText(sentences.filter(Boolean).join(" "));
}

export function describeOutcome(view: View): string {
  const outcome = outcomeOf(view);
  if (outcome.result === "called-off") return "The game was called off.";
  if (outcome.result === "no-winner") return "The game was abandoned, and has no winner.";
  const result = outcome.result === "won" ? "You win!" : `${nameOf(view, outcome.winner)} wins!`;
  const loser = subjectOf(view, outcome.loser);
  if (outcome.reason === "resigned") return `${loser} resigned. ${result}`;
  if (outcome.reason === "timeout") return `${loser} ran out of time. ${result}`;
  return result;
}

export function describeVerdict(view: View): string {
  const verdict = verifyGame(view);
  if (verdict.status === "unrevealed") return "No fleet is revealed.";
  if (verdict.status === "fair") return "Fair play verified: no ship moved, every answer was true.";
  const problem = `${nameOf(view, verdict.seat)}'s fleet fails the check. ${verdict.problem}`;
  return paint("red", `Not verified: ${plainText(problem)}`);
}
