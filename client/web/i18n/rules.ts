/** A room's rules in words. */
import { isSlow, PLACING_TURNS, PRESETS, type Rules } from "../../../shared/game/rules.ts";
import { longestFirst } from "../../../shared/game/ship.ts";
import { formatList, formatNumber, joinSentences, t } from "./format.ts";

export const DUELS = ["classic", "salvo", "sea-battle"] as const;

export type Duel = (typeof DUELS)[number];

/** A larger fleet is listed as a count for each length. */
const MAX_LISTED_SINGLY = 12;

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function describeRules(rules: Rules): string {
  const { size, fleet, touching, mode, turnRule, turnSeconds } = rules;
  return joinSentences(
    fleet === "any"
      ? t("rules.anyFleet", { size })
      : t("rules.fixedFleet", { size, lengths: formatLengths(fleet) }),
    !touching && t("rules.noTouching"),
    mode === "duel" && t("rules.turns", { turnRule }),
    turnSeconds !== null && describeClock(turnSeconds),
  );
}

export function describeGame({ rules, rated }: { rules: Rules; rated: boolean }): string {
  return joinSentences(rated && t("rules.rated"), describeRules(rules));
}

export function describeClock(turnSeconds: number): string {
  const placingSeconds = PLACING_TURNS * turnSeconds;
  if (!isSlow({ turnSeconds })) return t("rules.clock", { turnSeconds, placingSeconds });
  return t("rules.slowClock", {
    turn: formatSpan(turnSeconds),
    placing: formatSpan(placingSeconds),
  });
}

/** In the largest unit that gives it exactly, such as `3 days`. */
export function formatSpan(seconds: number): string {
  const [unit, each] = UNITS.find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return formatNumber(seconds / each, { style: "unit", unit, unitDisplay: "long" });
}

/** A few words for a list. */
export function titleOfRules(rules: Rules): string {
  const { mode, size } = rules;
  const isLike = (other: Rules): boolean =>
    other.turnRule === rules.turnRule &&
    other.touching === rules.touching &&
    String(other.fleet) === String(rules.fleet);
  const kind = mode === "hunt" ? mode : (DUELS.find((duel) => isLike(PRESETS[duel])) ?? mode);
  const game = t(`preset.${kind}`);
  return t("rules.title", { game, size });
}

/** Such as `5, 4, 3`, or for a large fleet `5 (×100), 4 (×2), 3`. */
export function formatLengths(fleet: readonly number[]): string {
  const lengths = longestFirst(fleet);
  const items =
    lengths.length <= MAX_LISTED_SINGLY
      ? lengths.map((length) => formatNumber(length))
      : [...new Set(lengths)].map((length) =>
          t("rules.lengthGroup", {
            length,
            count: lengths.filter((each) => each === length).length,
          }),
        );
  return formatList(items, "unit");
}
