/** The little that the browser keeps of a game: enough to list it without asking the server. */
import { hidesFleet, MODES, type Rules } from "../../../shared/game/rules.ts";
import { opponentOf, type Seat } from "../../../shared/game/seat.ts";
import { BOT_LEVELS } from "../../../shared/protocol/view.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import { outcomeOf } from "../../../shared/summary/outcome.ts";
import { playerIn, type Player } from "../../../shared/summary/players.ts";
import type { View } from "../../sdk/index.ts";
import { fieldsOf } from "./storage.ts";

const ENDINGS = ["won", "lost", "called-off"] as const;
const STANDINGS = ["your-turn", "to-place", "their-turn", "waiting", ...ENDINGS] as const;

const DEFAULT_PLAYERS: Player[] = [
  { kind: "unnamed", number: 1 },
  { kind: "unnamed", number: 2 },
  ...BOT_LEVELS.map((level) => ({ kind: "computer" as const, level })),
];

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
    name: storedName(playerIn(view, you)),
    opponent: view.seats[other] && storedName(playerIn(view, other)),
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

/** The player that a summary's `name` or `opponent` stands for. */
export function storedPlayer(name: string): Player {
  return DEFAULT_PLAYERS.find((player) => storedName(player) === name) ?? { kind: "named", name };
}

function standingOf(view: View, you: Seat): Standing {
  if (view.phase === "firing") return view.turn === you ? "your-turn" : "their-turn";
  if (view.phase === "placing") return mustPlace(view, you) ? "to-place" : "waiting";
  const { result } = outcomeOf(view, you);
  return result === "won" || result === "lost" ? result : "called-off";
}

/** Part of the stored format, and so in English whatever the page's language. */
function storedName(player: Player): string {
  if (player.kind === "named") return player.name;
  if (player.kind === "unnamed") return `Player ${player.number}`;
  return `${player.level.charAt(0).toUpperCase()}${player.level.slice(1)} computer`;
}
