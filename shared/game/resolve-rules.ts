/** The check that requested rules can be played. */
import { LIMITS } from "../core/limits.ts";
import type { RefusalCause } from "../core/refusal-cause.ts";
import { accept, refuse, type Refused, type Result } from "../core/result.ts";
import { isShipLength } from "./fleet.ts";
import { packFleet } from "./packing.ts";
import { isPreset, MODES, PRESETS, TURN_RULES, type Rules, type RulesRequest } from "./rules.ts";
import { longestFirst } from "./ship.ts";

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
