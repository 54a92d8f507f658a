/** The words for a room's players, rules and result. Other people's text is made plain here. */
import { listLengths } from "../../../shared/game/list-lengths.ts";
import { SHIP_TITLES, type SunkShip } from "../../../shared/game/ship.ts";
import { verifyGame } from "../../../shared/room/proof.ts";
import { outcomeOf, type WinningReason } from "../../../shared/summary/outcome.ts";
import { playerIn, type Player } from "../../../shared/summary/players.ts";
import type { Listing } from "../../../shared/protocol/listing.ts";
import type { AbortCause } from "../../../shared/protocol/view.ts";
import type { AccountKind, Rules, Seat, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { plainText } from "../plain-text.ts";
import { describeDuration } from "./duration.ts";

const TURNS: Record<Rules["turnRule"], string> = {
  single: "One shot a turn.",
  streak: "A hit shoots again.",
  salvo: "One shot a turn for each ship afloat.",
};

const FORFEITS: Record<Exclude<WinningReason, "sunk">, string> = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "left and did not come back in time",
  other: "forfeited",
};

const ABORT_CAUSES: Record<AbortCause, string> = {
  resigned: "A player resigned before the first turn.",
  timeout: "The time for placing ships ran out.",
  abandoned: "A player left before the first turn, and did not come back.",
  declined: "The challenge was declined.",
  failover: "The server lost its ending in a failover.",
  closed: "A moderator closed the room.",
};

const AT_SIGNS = /[@\uFE6B\uFF20\u24D0\u24B6]/g;

export const REMATCH_GREETING = "The rematch begins, with the seats swapped.";

export function nameOf(view: Pick<Listing, "seats">, seat: Seat): string {
  const player = playerIn(view, seat);
  if (player.kind !== "named") return plainText(describePlayer(player));
  const account = view.seats[seat]?.account;
  if (account) return accountName(player.name, account);
  const isMarked = mayPassForAccount(player.name, view.seats);
  return plainText(isMarked ? guestName(player.name) : describePlayer(player));
}

/** Whether a guest's name needs its mark, among these players. */
export function mayPassForAccount(
  name: string,
  players: readonly ({ account: AccountKind | null } | null)[],
): boolean {
  return name.search(AT_SIGNS) >= 0 || players.some((each) => each?.account);
}

export function guestName(name: string): string {
  return plainText(`${name.replace(AT_SIGNS, "(at)")} (guest)`);
}

/** Only an account's name is ever shown with an at sign. */
export function accountName(name: string, kind: AccountKind): string {
  return plainText(`@${name}${kind === "bot" ? " (bot)" : ""}`);
}

/** "You" for the viewer, and otherwise the name. */
export function subjectOf(view: View, seat: Seat): string {
  return seat === view.you ? "You" : nameOf(view, seat);
}

function describePlayer(player: Player): string {
  switch (player.kind) {
    case "named":
      return player.number ? `${player.name} (player ${player.number})` : player.name;
    case "computer":
      return `${player.level.charAt(0).toUpperCase()}${player.level.slice(1)} computer`;
    case "unnamed":
      return `Player ${player.number}`;
  }
}

/** Says that a seat has used cheat mode. */
export function describePeek(view: View, seat: Seat): string {
  return `${subjectOf(view, seat)} saw the hidden ships, so the game is marked.`;
}

export function shipTitle({ name, length }: SunkShip): string {
  return plainText(name ? SHIP_TITLES[name] : `length ${length}`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeRoom({ room, rules, rated }: View): string {
  return plainText(`Room ${room}${rated ? ", rated" : ""}: ${describeRules(rules)}`);
}

export function describeRules(rules: Rules): string {
  const { mode, size, fleet, touching, turnRule, turnSeconds } = rules;
  const ships = fleet === "any" ? "any fleet" : `ships of ${listLengths(fleet)}`;
  const sentences = [
    `a ${mode}, ${size} by ${size}, ${ships}.`,
    !touching && "Ships may not touch.",
    mode === "duel" && TURNS[turnRule],
    turnSeconds !== null && `A turn lasts ${describeDuration(turnSeconds)}.`,
  ];
  return plainText(sentences.filter(Boolean).join(" "));
}

/** How one room's game ended. `results.ts` has the words for a hunt as a round of its match. */
export function describeOutcome(view: View): string {
  const outcome = outcomeOf(view);
  if (outcome.result === "called-off") {
    return `The game was called off.${outcome.cause ? ` ${ABORT_CAUSES[outcome.cause]}` : ""}`;
  }
  if (outcome.result === "no-winner") {
    return "A player left, and the other ended the game. With no clock, it has no winner.";
  }
  const result = outcome.result === "won" ? "You win!" : `${nameOf(view, outcome.winner)} wins!`;
  if (outcome.reason === "sunk" || outcome.reason === "other") return result;
  return `${describeForfeit(view, outcome.loser, outcome.reason)}. ${result}`;
}

/** Who gave a game up and how, without a full stop. */
export function describeForfeit(
  view: View,
  seat: Seat,
  reason: Exclude<WinningReason, "sunk">,
): string {
  return `${subjectOf(view, seat)} ${FORFEITS[reason]}`;
}

export function describeVerdict(view: View): string {
  const verdict = verifyGame(view);
  if (verdict.status === "unrevealed") return "No fleet is revealed.";
  if (verdict.status === "fair") return "Fair play verified: no ship moved, every answer was true.";
  const problem = `${nameOf(view, verdict.seat)}'s fleet fails the check. ${verdict.problem}`;
  return paint("red", `Not verified: ${plainText(problem)}`);
}
