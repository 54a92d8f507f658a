/** A new room's options as they are typed, and what they come to. */
import {
  PRESETS,
  PUBLIC_TURN_SECONDS,
  resolveRules,
  type Preset,
  type Rules,
} from "../../../shared/game/rules.ts";
import { accept, refuse, type Result } from "../../../shared/core/result.ts";

interface Access {
  listed: boolean;
  watchable: boolean;
}

export interface Draft extends Access, Pick<Rules, "touching" | "turnRule"> {
  preset: Preset;
  size: string;
  fleet: string;
  /** Empty for no clock. */
  turnSeconds: string;
}

export interface Plan extends Access {
  rules: Rules;
}

export function draftOf(preset: Preset): Draft {
  const { size, fleet, touching, turnRule } = PRESETS[preset];
  const typed = { size: String(size), fleet: fleet === "any" ? fleet : fleet.join(" ") };
  return { preset, ...typed, touching, turnRule, turnSeconds: "", listed: false, watchable: true };
}

/** A preset says nothing of the clock or of who may come, so those choices stay. */
export function withPreset({ turnSeconds, listed, watchable }: Draft, preset: Preset): Draft {
  return { ...draftOf(preset), turnSeconds, listed, watchable };
}

/** A refusal names its field as `resolveRules` does. */
export function readDraft(draft: Draft): Result<Plan> {
  const { preset, touching, turnRule, listed, watchable } = draft;
  const fleet = readFleet(draft.fleet);
  if (!fleet) {
    return refuse("bad-rules", "List the lengths of the ships, such as 5 4 3 3 2.", {
      field: "rules.fleet",
    });
  }
  const usualClock = listed ? PUBLIC_TURN_SECONDS : null;
  const turnSeconds = draft.turnSeconds.trim() ? wholeNumber(draft.turnSeconds) : usualClock;
  const size = wholeNumber(draft.size);
  const rules = resolveRules({ preset, size, fleet, touching, turnRule, turnSeconds });
  return rules.ok ? accept({ rules: rules.value, listed, watchable }) : rules;
}

function readFleet(typed: string): Rules["fleet"] | null {
  if (typed.trim().toLowerCase() === "any") return "any";
  const lengths = typed
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(wholeNumber);
  return lengths.some(Number.isNaN) ? null : lengths;
}

function wholeNumber(typed: string): number {
  return /^\s*\d+\s*$/.test(typed) ? Number(typed) : NaN;
}
