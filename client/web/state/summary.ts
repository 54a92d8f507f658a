/** The little that the browser keeps of a game: enough to list it without asking the server. */
import { hidesFleet, MODES, type Rules } from "../../../shared/game/rules.ts";
import { opponentOf, type Seat } from "../../../shared/game/seat.ts";
import { BOT_LEVELS } from "../../../shared/protocol/view.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import { huntOf, huntStandingOf } from "../../../shared/summary/hunt.ts";
import { forfeitersOf, outcomeOf } from "../../../shared/summary/outcome.ts";
import { isRace, playerIn, type Player } from "../../../shared/summary/players.ts";
import { isWaitingForBoth } from "../../../shared/summary/remedies.ts";
import type { View } from "../../sdk/index.ts";
import { fieldsOf } from "./storage.ts";

const ENDINGS = ["won", "lost", "hunted", "hid", "marked", "abandoned", "called-off"] as const;
const STANDINGS = [
  "your-turn",
  "to-place",
  "awaited",
  "their-turn",
  "waiting",
  ...ENDINGS,
] as const;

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
  /** The opponent's name was typed by a guest, and this player is an account. */
  isAgainstGuest?: true;
  mode: Rules["mode"];
  watchable: boolean;
  standing: Standing;
  /** When the running clock ends, by the device's time, which may differ from the server's. */
  dueAt?: number;
  /** The hunter's shots, in a hunt that has ended. */
  shots?: number;
  /** The player's offer of a rematch awaits an answer. */
  wantsRematch?: true;
  /** A race's hunt, which has no opponent. */
  isRace?: true;
}

/** A spectator's view will do. */
export function summarize(view: View, you: Seat): Summary {
  const { phase, rules, seats, next, deadline, now } = view;
  return {
    ...seatingOf(view, you),
    standing: standingOf(view, you),
    ...(isRace(view) && { isRace: true }),
    ...(deadline && { dueAt: Date.now() + deadline - now }),
    ...(phase === "ended" && rules.mode === "hunt" && { shots: huntOf(view).shots }),
    ...(next === null && seats[you]?.wantsRematch && { wantsRematch: true }),
  };
}

function seatingOf(view: View, you: Seat): Omit<Summary, "standing"> {
  const other = opponentOf(you);
  return {
    you,
    name: storedName(playerIn(view, you)),
    opponent: view.seats[other] && storedName(playerIn(view, other)),
    ...(view.seats[you]?.account && !view.seats[other]?.account && { isAgainstGuest: true }),
    mode: view.rules.mode,
    watchable: view.watchable,
  };
}

/** A game as its rematch begins, with the seats swapped. */
export function summarizeRematch(view: View, you: Seat): Summary {
  const seat = opponentOf(you);
  const standing = hidesFleet(view.rules, seat) ? "to-place" : "waiting";
  return { ...seatingOf(view, you), you: seat, standing };
}

export function isOver({ standing }: Summary): boolean {
  return ENDINGS.some((ending) => ending === standing);
}

/** Release 1 stored every hunt as won or lost, even one that was played out or used Show ships. */
export function isUnscoredHunt({ mode, standing, shots }: Summary): boolean {
  return mode === "hunt" && shots === undefined && (standing === "won" || standing === "lost");
}

/** Null for anything that is not a whole summary. */
export function readSummary(stored: unknown): Summary | null {
  const fields = fieldsOf(stored);
  const { you, name, opponent, watchable, dueAt, shots, wantsRematch } = fields;
  const mode = MODES.find((each) => each === fields.mode);
  const standing = STANDINGS.find((each) => each === fields.standing);
  if ((you !== 0 && you !== 1) || !mode || !standing || typeof watchable !== "boolean") return null;
  if (typeof name !== "string" || (opponent !== null && typeof opponent !== "string")) return null;
  return {
    you,
    name,
    opponent,
    mode,
    watchable,
    standing,
    ...(typeof dueAt === "number" && { dueAt }),
    ...(typeof shots === "number" && { shots }),
    ...(wantsRematch === true && { wantsRematch }),
    ...(fields.isRace === true && { isRace: true }),
  };
}

/** The player that a summary's `name` or `opponent` stands for. */
export function storedPlayer(name: string, guest?: true): Player {
  return (
    DEFAULT_PLAYERS.find((player) => storedName(player) === name) ?? {
      kind: "named",
      name,
      ...(guest && { guest }),
    }
  );
}

function standingOf(view: View, you: Seat): Standing {
  if (view.phase === "firing") return view.turn === you ? "your-turn" : "their-turn";
  if (mustPlace(view, you)) return "to-place";
  if (view.phase === "placing") {
    return isWaitingForBoth(view) && !view.seats[you]?.online ? "awaited" : "waiting";
  }
  const forfeiters = forfeitersOf(view);
  if (forfeiters.length > 0) return forfeiters.includes(you) ? "lost" : "won";
  const { result } = outcomeOf(view, you);
  if (result === "no-winner") return "abandoned";
  const standing = view.rules.mode === "hunt" ? huntStandingOf(view, you) : result;
  return ENDINGS.find((ending) => ending === standing) ?? "called-off";
}

/** Part of the stored format, and so in English whatever the page's language. */
export function storedName(player: Player): string {
  if (player.kind === "named") return player.name;
  if (player.kind === "unnamed") return `Player ${player.number}`;
  return `${player.level.charAt(0).toUpperCase()}${player.level.slice(1)} computer`;
}
