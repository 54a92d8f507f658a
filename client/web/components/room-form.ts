/** A new room's options as they are typed, and their validation. */
import { toAsciiForms } from "../../../shared/core/ascii.ts";
import { accept, refuse, type Result } from "../../../shared/core/result.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import {
  presetOf,
  PRESETS,
  PUBLIC_TURN_SECONDS,
  type Preset,
  type Rules,
} from "../../../shared/game/rules.ts";
import { t } from "../i18n/format.ts";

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
  /** A slow game's turn, which overrides `turnSeconds`. */
  slowSeconds: number | null;
}

export interface RoomOptions extends Access {
  rules: Rules;
  rated?: true;
}

export function formOf(preset: Preset): RoomForm {
  const { size, fleet, touching, turnRule } = PRESETS[preset];
  const typed = {
    size: String(size),
    fleet: fleet === "any" ? t("options.anyWord") : fleet.join(" "),
  };
  return {
    preset,
    ...typed,
    touching,
    turnRule,
    turnSeconds: "",
    slowSeconds: null,
    listed: false,
    watchable: true,
  };
}

/**
 * The form for another game, with what the player has changed. Touching and turns are what set the
 * games apart, so they follow the new game wherever it differs from the old.
 */
export function withPreset(form: RoomForm, preset: Preset): RoomForm {
  const [before, after] = [formOf(form.preset), formOf(preset)];
  const isHunt = preset === "hunt";
  const keepsFleet = form.fleet !== before.fleet && (isHunt || readFleet(form.fleet) !== "any");
  return {
    ...form,
    preset,
    size: form.size === before.size ? after.size : form.size,
    fleet: keepsFleet ? form.fleet : after.fleet,
    touching: before.touching === after.touching ? form.touching : after.touching,
    turnRule: before.turnRule === after.turnRule && !isHunt ? form.turnRule : after.turnRule,
  };
}

/**
 * A refusal names its field as `resolveRules` does. Only an unreadable fleet has no cause. A game
 * is rated only if its rules allow it, and then has a clock.
 */
export function readForm(form: RoomForm, wantsRated = false): Result<RoomOptions> {
  const { preset, touching, turnRule, listed, watchable } = form;
  const fleet = readFleet(form.fleet);
  if (!fleet) {
    return refuse("bad-rules", undefined, {
      field: "rules.fleet",
    });
  }
  const defaultClock = listed ? PUBLIC_TURN_SECONDS : null;
  const turnSeconds =
    form.slowSeconds ?? (form.turnSeconds.trim() ? wholeNumber(form.turnSeconds) : defaultClock);
  const size = wholeNumber(form.size);
  const rules = resolveRules({ preset, size, fleet, touching, turnRule, turnSeconds });
  if (!rules.ok) return rules;
  if (!wantsRated || !isRatable(rules.value))
    return accept({ rules: rules.value, listed, watchable });
  const timed = { ...rules.value, turnSeconds: turnSeconds ?? PUBLIC_TURN_SECONDS };
  return accept({ rules: timed, listed, watchable, rated: true });
}

export function isRatable(rules: Rules): boolean {
  return rules.mode === "duel" && presetOf(rules) !== null;
}

function readFleet(typed: string): Rules["fleet"] | null {
  const word = typed.trim().toLowerCase();
  if (word === "any" || word === t("options.anyWord").toLowerCase()) return "any";
  const lengths = toAsciiForms(typed)
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(wholeNumber);
  return lengths.some(Number.isNaN) ? null : lengths;
}

export function wholeNumber(typed: string): number {
  const digits = toAsciiForms(typed);
  return /^\s*\d+\s*$/.test(digits) ? Number(digits) : NaN;
}
