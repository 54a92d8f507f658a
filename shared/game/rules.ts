/** The rules of a room: presets, overrides, and the check that they can be played. */
import { LIMITS } from "../core/limits.ts";
import type { RefusalCause } from "../core/refusal-cause.ts";
import { accept, refuse, type Refused, type Result } from "../core/result.ts";
import { isShipLength, type FleetRules } from "./fleet.ts";
import { packFleet } from "./packing.ts";
import type { Seat } from "./seat.ts";
import { longestFirst } from "./ship.ts";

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

/** Gives complete rules that can be played, or `bad-rules` with the field at fault. */
export function resolveRules(request: RulesRequest = {}): Result<Rules> {
  const preset: string = request.preset ?? "classic";
  if (!isPreset(preset)) return unknownChoice("preset", "preset", Object.keys(PRESETS));
  const base = PRESETS[preset];
  const fleet = request.fleet ?? base.fleet;
  const rules: Rules = {
    mode: request.mode ?? base.mode,
    size: request.size ?? base.size,
    fleet: fleet === "any" ? fleet : longestFirst(fleet),
    touching: request.touching ?? base.touching,
    turnRule: request.turnRule ?? base.turnRule,
    turnSeconds: request.turnSeconds ?? base.turnSeconds,
  };
  return findBadSetting(rules) ?? findBadFleet(rules) ?? accept(rules);
}

function findBadSetting({ mode, size, turnRule, turnSeconds }: Rules): Refused | null {
  if (!MODES.includes(mode)) return unknownChoice("mode", "mode", MODES);
  if (!isWithin(size, LIMITS.minSize, LIMITS.maxSize)) {
    return badRule(
      "size",
      "bad-size",
      `The board must be ${LIMITS.minSize} to ${LIMITS.maxSize} cells wide.`,
    );
  }
  if (!TURN_RULES.includes(turnRule)) {
    return unknownChoice("turnRule", "turn rule", TURN_RULES);
  }
  if (turnRule === "salvo" && mode === "hunt") {
    return badRule(
      "turnRule",
      "salvo-needs-duel",
      "Salvo turns need a duel, because a hunter has no ships.",
    );
  }
  if (turnSeconds !== null && !isWithin(turnSeconds, 1, LIMITS.maxTurnSeconds)) {
    return badRule(
      "turnSeconds",
      "bad-turn-seconds",
      `A turn must last 1 to ${LIMITS.maxTurnSeconds} whole seconds.`,
    );
  }
  return null;
}

function findBadFleet(rules: Rules): Refused | null {
  const { fleet, size, touching } = rules;
  if (fleet === "any") {
    if (rules.mode === "hunt") return null;
    return badRule("fleet", "any-fleet-needs-hunt", "Only a hunt can allow any fleet.");
  }
  if (!isWithin(fleet.length, 1, LIMITS.maxShips)) {
    return badRule("fleet", "bad-ship-count", `A fleet must have 1 to ${LIMITS.maxShips} ships.`);
  }
  if (!fleet.every(isShipLength)) {
    return badRule(
      "fleet",
      "bad-length",
      `Each ship must be 1 to ${LIMITS.maxShipLength} cells long.`,
    );
  }
  if (!packFleet(fleet, rules)) {
    const apart = touching ? "" : " without touching";
    const message = `These ships do not fit on a ${size} by ${size} board${apart}.`;
    return refuse("bad-rules", message, {
      field: "rules.fleet",
      cause: "fleet-too-large",
      size,
      touching,
    });
  }
  return null;
}

function isWithin(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

function unknownChoice(
  field: keyof RulesRequest,
  what: string,
  choices: readonly string[],
): Refused {
  return badRule(field, "unknown-choice", `The ${what} must be one of ${choices.join(", ")}.`);
}

function badRule(field: keyof RulesRequest, cause: RefusalCause, message: string): Refused {
  return refuse("bad-rules", message, { field: `rules.${field}`, cause });
}
