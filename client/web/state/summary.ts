/** The little that the browser keeps of a game: enough to list it without asking the server. */
import { hidesFleet, MODES, type Rules } from "../../../shared/game/rules.ts";
import { opponentOf, type Seat } from "../../../shared/game/seat.ts";
import type { View } from "../../sdk/index.ts";
import { fieldsOf } from "./storage.ts";

const ENDINGS = ["won", "lost", "called-off"] as const;
const STANDINGS = ["your-turn", "to-place", "their-turn", "waiting", ...ENDINGS] as const;

export type Standing = (typeof STANDINGS)[number];

export interface Summary {
  you: Seat;
  name: string;
  /** Null while the other seat is free. */
  opponent: string | null;
  mode: Rules["mode"];
  watchable: boolean;
  standing: Standing;
}

/** A spectator's view will do. */
export function summarize(view: View, you: Seat): Summary {
  const other = opponentOf(you);
  return {
    you,
    name: storedName(view, you),
    opponent: view.seats[other] && storedName(view, other),
    mode: view.rules.mode,
    watchable: view.watchable,
    standing: standingOf(view, you),
  };
}

/** A game as its rematch begins, with the seats swapped. */
export function summarizeRematch(view: View, you: Seat): Summary {
  const seat = opponentOf(you);
  const standing = hidesFleet(view.rules, seat) ? "to-place" : "waiting";
  return { ...summarize(view, you), you: seat, standing };
}

export function isOver({ standing }: Summary): boolean {
  return ENDINGS.some((ending) => ending === standing);
}

/** Null for anything that is not a whole summary. */
export function readSummary(stored: unknown): Summary | null {
  const fields = fieldsOf(stored);
  const { you, name, opponent, watchable } = fields;
  const mode = MODES.find((each) => each === fields.mode);
  const standing = STANDINGS.find((each) => each === fields.standing);
  if ((you !== 0 && you !== 1) || !mode || !standing || typeof watchable !== "boolean") return null;
  if (typeof name !== "string" || (opponent !== null && typeof opponent !== "string")) return null;
  return { you, name, opponent, mode, watchable, standing };
}

function standingOf({ phase, turn, winner, rules, seats }: View, you: Seat): Standing {
  if (phase === "firing") return turn === you ? "your-turn" : "their-turn";
  if (phase === "placing") {
    return hidesFleet(rules, you) && !seats[you]?.lengths ? "to-place" : "waiting";
  }
  if (winner === null) return "called-off";
  return winner === you ? "won" : "lost";
}

/** Part of the stored format, and so in English whatever the page's language. */
const STORED_COMPUTERS = {
  easy: "Easy computer",
  medium: "Medium computer",
  expert: "Expert computer",
};

function storedName({ seats }: View, seat: Seat): string {
  const { name, bot } = seats[seat] ?? {};
  return bot ? STORED_COMPUTERS[bot] : (name ?? `Player ${seat + 1}`);
}
