/** The rules of a room: presets and overrides. */
import { LIMITS } from "../core/limits.ts";
import type { FleetRules } from "./fleet.ts";
import type { Seat } from "./seat.ts";

export const MODES = ["hunt", "duel"] as const;
export const TURN_RULES = ["single", "streak", "salvo"] as const;

export interface Rules extends FleetRules {
  /** In a hunt seat 0 hides and seat 1 fires. In a duel both do both, and seat 0 fires first. */
  mode: (typeof MODES)[number];
  /** `streak`: a hit shoots again. `salvo`: one shot for each own ship afloat. */
  turnRule: (typeof TURN_RULES)[number];
  turnSeconds: number | null;
}

export type Preset = "classic" | "hunt" | "salvo" | "sea-battle";

/** A preset, `classic` by default, with any of its rules overridden. */
export interface RulesRequest extends Partial<Rules> {
  preset?: Preset;
}

/** The presets that have a quick match and a rating. */
export const DUEL_PRESETS = ["classic", "salvo", "sea-battle"] as const;
export type DuelPreset = (typeof DUEL_PRESETS)[number];

export const CLASSIC_FLEET: readonly number[] = [5, 4, 3, 3, 2];

/** The clock of a game between strangers, who have no other way to make each other move. */
export const PUBLIC_TURN_SECONDS = 30;

/** Placing a fleet may take as long as this many turns. */
export const PLACING_TURNS = 3;

/** The clock fires a missed turn, but this many in a row lose the game. In a slow game, one does. */
export const MISSED_TURNS_TO_LOSE = 3;

const CLASSIC: Rules = {
  mode: "duel",
  size: 10,
  fleet: CLASSIC_FLEET,
  touching: true,
  turnRule: "single",
  turnSeconds: null,
};

export const PRESETS: Readonly<Record<Preset, Readonly<Rules>>> = {
  classic: CLASSIC,
  hunt: { ...CLASSIC, mode: "hunt", fleet: "any" },
  salvo: { ...CLASSIC, turnRule: "salvo" },
  "sea-battle": {
    ...CLASSIC,
    fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
    touching: false,
    turnRule: "streak",
  },
};

export function isPreset(name: string): name is Preset {
  return Object.hasOwn(PRESETS, name);
}

/** The preset that has these rules, whatever the clock. A hunt is one whichever fleet it asks for. */
export function presetOf(rules: Rules): Preset | null {
  const matches = ({ mode, size, fleet, touching, turnRule }: Rules): boolean =>
    mode === rules.mode &&
    size === rules.size &&
    touching === rules.touching &&
    turnRule === rules.turnRule &&
    (fleet === "any" || String(fleet) === String(rules.fleet));
  return (Object.keys(PRESETS) as Preset[]).find((name) => matches(PRESETS[name])) ?? null;
}

/** Whether the turns take hours or days, so that the players come and go. */
export function isSlow({ turnSeconds }: Pick<Rules, "turnSeconds">): boolean {
  return turnSeconds !== null && turnSeconds > LIMITS.maxLiveTurnSeconds;
}

/** Whether a seat places a fleet under these rules. */
export function hidesFleet(rules: Rules, seat: Seat): boolean {
  return rules.mode === "duel" || seat === 0;
}
