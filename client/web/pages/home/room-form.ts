/** A new room's options as they are typed, and their validation. */
import { accept, refuse, type Result } from "../../../../shared/core/result.ts";
import {
  PRESETS,
  PUBLIC_TURN_SECONDS,
  resolveRules,
  type Preset,
  type Rules,
} from "../../../../shared/game/rules.ts";

interface Access {
  listed: boolean;
  watchable: boolean;
}

export interface RoomForm extends Access, Pick<Rules, "touching" | "turnRule"> {
  preset: Preset;
  size: string;
  fleet: string;
  /** Empty for no clock. */
  turnSeconds: string;
}

export interface RoomOptions extends Access {
  rules: Rules;
}

export function formOf(preset: Preset): RoomForm {
  const { size, fleet, touching, turnRule } = PRESETS[preset];
  const typed = { size: String(size), fleet: fleet === "any" ? fleet : fleet.join(" ") };
  return { preset, ...typed, touching, turnRule, turnSeconds: "", listed: false, watchable: true };
}

/** A preset says nothing of the clock or of who may come, so those choices stay. */
export function withPreset({ turnSeconds, listed, watchable }: RoomForm, preset: Preset): RoomForm {
  return { ...formOf(preset), turnSeconds, listed, watchable };
}

/** A refusal names its field as `resolveRules` does. Only an unreadable fleet has no cause. */
export function readForm(form: RoomForm): Result<RoomOptions> {
  const { preset, touching, turnRule, listed, watchable } = form;
  const fleet = readFleet(form.fleet);
  if (!fleet) {
    return refuse("bad-rules", undefined, {
      field: "rules.fleet",
    });
  }
  const defaultClock = listed ? PUBLIC_TURN_SECONDS : null;
  const turnSeconds = form.turnSeconds.trim() ? wholeNumber(form.turnSeconds) : defaultClock;
  const size = wholeNumber(form.size);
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
