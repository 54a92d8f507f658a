/** The words for a room's players, rules and result. Other people's text is made plain here. */
import { listLengths } from "../../../shared/game/fleet.ts";
import { verifyGame } from "../../../shared/room/proof.ts";
import { opponentOf } from "../../../shared/game/seat.ts";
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
  const { name, bot } = view.seats[seat] ?? {};
  const computer = bot && `${bot.charAt(0).toUpperCase()}${bot.slice(1)} computer`;
  return plainText(computer ?? name ?? `Player ${seat + 1}`);
}

export function subjectOf(view: View, seat: Seat): string {
  return seat === view.you ? "You" : nameOf(view, seat);
}

/** The mark that cheat mode leaves on a game. */
export function markOf(view: View, seat: Seat): string {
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

export function outcomeOf(view: View): string {
  const { winner, you, reason } = view;
  if (winner === null) return "The game was called off.";
  const loser = subjectOf(view, opponentOf(winner));
  const causes: Partial<Record<string, string>> = {
    resigned: `${loser} resigned. `,
    timeout: `${loser} ran out of time. `,
  };
  const result = winner === you ? "You win!" : `${nameOf(view, winner)} wins!`;
  return `${causes[reason ?? ""] ?? ""}${result}`;
}

export function verdictOf(view: View): string {
  const verdict = verifyGame(view);
  if (verdict.status === "unrevealed") return "No fleet is revealed.";
  if (verdict.status === "fair") return "Fair play verified: no ship moved, every answer was true.";
  const problem = `${nameOf(view, verdict.seat)}'s fleet fails the check. ${verdict.problem}`;
  return paint("red", `Not verified: ${plainText(problem)}`);
}
