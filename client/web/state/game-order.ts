/** One game of Your games, and which come first. */
import type { Rules } from "../../../shared/game/rules.ts";
import type { ListedSeat } from "./seats.ts";
import { isOver, type Summary } from "./summary.ts";

export interface OwnGame {
  room: string;
  game: Summary;
  /** A guest's. An account needs no secret. */
  seat?: ListedSeat;
  rated?: boolean;
  /** A game that runs on this device. */
  local?: "computer" | "two-players";
  /** One that has no answer yet. The summary's `opponent` is its other party. */
  challenge?: { isOwn: boolean; rules: Rules };
}

/** Whether someone is waiting for this player's fleet, shot or answer. */
export function isDue({ game, challenge }: OwnGame): boolean {
  if (challenge) return !challenge.isOwn;
  return game.opponent !== null && ["your-turn", "to-place", "awaited"].includes(game.standing);
}

/** The games that wait for the player, by their deadlines, then the other unfinished ones, then the rest. */
export function byUrgency(games: OwnGame[]): OwnGame[] {
  const rankOf = (own: OwnGame): number =>
    isOver(own.game) ? 3 : isDue(own) ? 0 : own.game.standing === "to-place" ? 1 : 2;
  // A challenge has no clock, but its sender may be waiting at the screen.
  const timeOf = (own: OwnGame): number =>
    !isDue(own) || own.challenge ? 0 : (own.game.dueAt ?? Number.MAX_SAFE_INTEGER);
  return [...games].sort((a, b) => rankOf(a) - rankOf(b) || timeOf(a) - timeOf(b));
}
