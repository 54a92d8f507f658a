/** Which hint fits this moment of a first game. It follows from the view, so a reload keeps it. */
import type { View } from "../../../sdk/index.ts";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { isMyTurn, mustPlace } from "../../../../shared/summary/due.ts";
import { lastSalvo } from "../../board/seat-picture.ts";

export type Hint =
  | "place"
  | "placeApart"
  | "aim"
  | "aimSalvo"
  | "miss"
  | "hit"
  | "hitAgain"
  | "hitInSalvo"
  | "sunk"
  | "sunkApart"
  | "hunted";

/** A hider has no move of their own that would end the hint. */
const SHOTS_TO_WATCH = 10;

const HIT_HINTS = { single: "hit", streak: "hitAgain", salvo: "hitInSalvo" } as const;

/** A shot's result is explained the first time that it occurs, until the player fires again. */
export function chooseHint(view: View): Hint | null {
  const { you, phase, rules, seats } = view;
  if (mustPlace(view)) return rules.touching ? "place" : "placeApart";
  if (you === null || phase !== "firing") return null;
  if (rules.mode === "hunt" && you === 0) {
    return (seats[1]?.shots.length ?? 0) < SHOTS_TO_WATCH ? "hunted" : null;
  }

  const isSalvo = rules.turnRule === "salvo";
  const shots = seats[you]?.shots ?? [];
  if (shots.length === 0) return !isMyTurn(view) ? null : isSalvo ? "aimSalvo" : "aim";

  const latest = isSalvo ? lastSalvo(view, opponentOf(you)) : shots.slice(-1);
  const isNew = (result: string): boolean =>
    shots.findIndex((shot) => shot.result === result) >= shots.length - latest.length;
  if (isNew("sunk")) return rules.touching ? "sunk" : "sunkApart";
  // A hunter never waits for a turn, so a hit earns nothing.
  if (isNew("hit")) return rules.mode === "hunt" ? "hit" : HIT_HINTS[rules.turnRule];
  return isNew("miss") ? "miss" : null;
}
