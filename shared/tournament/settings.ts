/** A tournament's options, checked and with their defaults. */
import { accept, refuse, type Refused, type Result } from "../core/result.ts";
import { hasVisibleText } from "../core/visible-text.ts";
import { resolveRules } from "../game/resolve-rules.ts";
import { presetOf, PUBLIC_TURN_SECONDS, type Rules } from "../game/rules.ts";
import type { Format, TournamentOptions, TournamentView } from "../protocol/tournament.ts";

export const TOURNAMENT_LIMITS = {
  titleCharacters: 60,
  maxSize: 20,
  maxTurnSeconds: 600,
  maxRounds: 20,
  maxMinutes: 720,
  maxDaysAhead: 90,
  /** An arena ends early rather than pass it. */
  maxGames: 50_000,
  followedPerConnection: 10,
} as const;

export const MAX_ENTRANTS: Record<Format, number> = {
  arena: 2000,
  swiss: 2000,
  race: 2000,
  knockout: 1024,
  "round-robin": 64,
};

export const USUAL_MINUTES: Partial<Record<Format, number>> = { arena: 30, race: 15 };

export type TournamentSettings = Pick<
  TournamentView,
  | "title"
  | "format"
  | "rules"
  | "rounds"
  | "minutes"
  | "chat"
  | "rated"
  | "listed"
  | "generatedNames"
>;

export function resolveSettings(
  options: TournamentOptions,
  now: number,
): Result<TournamentSettings> {
  const { format, chat = true, rated = false, listed = false, generatedNames = false } = options;
  const title = options.title.trim();
  if (!hasVisibleText(title)) return badField("title", "A tournament needs a title.");
  const rules = rulesFor(options);
  if (!rules.ok) return rules;
  // An option of another format is ignored, so that one form can serve them all.
  const rounds = format === "swiss" ? (options.rounds ?? null) : null;
  const usualMinutes = USUAL_MINUTES[format] ?? null;
  const minutes = usualMinutes && (options.minutes ?? usualMinutes);

  const { maxRounds, maxMinutes, maxDaysAhead } = TOURNAMENT_LIMITS;
  if (rounds !== null && !(Number.isInteger(rounds) && rounds >= 1 && rounds <= maxRounds)) {
    return badField("rounds", `A Swiss has 1 to ${maxRounds} rounds.`);
  }
  if (minutes !== null && !(minutes > 0 && minutes <= maxMinutes)) {
    return badField("minutes", `A tournament lasts more than 0 and at most ${maxMinutes} minutes.`);
  }
  const daysAhead = ((options.startsAt ?? now) - now) / (24 * 3600_000);
  // A time that has just passed is a device's wrong clock, and one long past is in seconds.
  if (daysAhead < -1 || daysAhead > maxDaysAhead) {
    const message = `The start is a time in milliseconds since 1970, at most ${maxDaysAhead} days ahead.`;
    return badField("startsAt", message);
  }
  return accept({
    title,
    format,
    rules: rules.value,
    rounds,
    minutes,
    chat,
    rated,
    listed,
    generatedNames,
  });
}

function rulesFor({ format, rules: request = {}, rated }: TournamentOptions): Result<Rules> {
  const isRace = format === "race";
  const resolved = resolveRules({
    ...request,
    preset: request.preset ?? (isRace ? "hunt" : "classic"),
  });
  if (!resolved.ok) return resolved;
  const { mode, size, turnSeconds } = resolved.value;
  if (isRace !== (mode === "hunt")) {
    const message = "A race has a hunt's rules, and every other format a duel's.";
    return refuse("bad-rules", message, { field: "rules", cause: "wrong-mode" });
  }
  const { maxSize, maxTurnSeconds } = TOURNAMENT_LIMITS;
  if (size > maxSize || (turnSeconds ?? 0) > maxTurnSeconds) {
    const message = `A tournament has a board of at most ${maxSize}, and turns of at most ${maxTurnSeconds} s.`;
    return refuse("bad-rules", message, { field: "rules", cause: "too-large-for-tournament" });
  }
  if (rated && (isRace || presetOf(resolved.value) === null)) {
    const message = "A rated game has the rules of classic, salvo or sea-battle, with any clock.";
    return refuse("bad-rules", message, { field: "rated", cause: "rated-needs-preset" });
  }
  return accept({
    ...resolved.value,
    turnSeconds: turnSeconds ?? (isRace ? null : PUBLIC_TURN_SECONDS),
  });
}

function badField(field: string, message: string): Refused {
  return refuse("bad-request", message, { field });
}
