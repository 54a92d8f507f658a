/** The words for a room's rules and players, which every screen shares. */
import { listLengths } from "../../../shared/game/fleet.ts";
import { PRESETS, type Rules } from "../../../shared/game/rules.ts";
import type { Seat } from "../../../shared/game/seat.ts";
import type { Listing } from "../../../shared/protocol/listing.ts";
import type { BotLevel, View } from "../../../shared/protocol/view.ts";

const TURNS: Record<Rules["turnRule"], string> = {
  single: "One shot a turn.",
  streak: "A hit shoots again.",
  salvo: "One shot a turn for each of your ships afloat.",
};

export function describeRules(rules: Rules): string {
  const { size, fleet, touching, mode, turnRule, turnSeconds } = rules;
  const ships = fleet === "any" ? "any fleet" : `ships of ${listLengths(fleet)}`;
  return [
    `${size} by ${size}, ${ships}.`,
    !touching && "Ships may not touch.",
    mode === "duel" && TURNS[turnRule],
    turnSeconds !== null && `A turn lasts ${turnSeconds} s.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Takes a view or a listing. */
export function nameOf({ seats }: Pick<Listing, "seats">, seat: Seat): string {
  const { name, bot } = seats[seat] ?? {};
  return bot ? `${titleOfLevel(bot)} computer` : (name ?? `Player ${seat + 1}`);
}

export function titleOfLevel(level: BotLevel): string {
  return level.charAt(0).toUpperCase() + level.slice(1);
}

export const MARK = "Marked game: the hunter saw the ships.";

/** Whether cheat mode has been used. */
export function isMarked({ seats }: View): boolean {
  return seats.some((seat) => seat?.peeked);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** In two halves, as it would be read aloud. */
export function spellCode(code: string): string {
  return `${code.slice(0, 4)} ${code.slice(4)}`;
}

export const DUELS = [
  { preset: "classic", title: "Classic" },
  { preset: "salvo", title: "Salvo" },
  { preset: "sea-battle", title: "Sea Battle" },
] as const;

/** A few words for a list. */
export function titleOfRules(rules: Rules): string {
  const isLike = (other: Rules): boolean =>
    other.turnRule === rules.turnRule &&
    other.touching === rules.touching &&
    listLengths(other.fleet) === listLengths(rules.fleet);
  const duel = DUELS.find(({ preset }) => isLike(PRESETS[preset]))?.title ?? "Duel";
  const clock = rules.turnSeconds === null ? "" : ` · ${rules.turnSeconds} s`;
  return `${rules.mode === "hunt" ? "Hunt" : duel} · ${rules.size} by ${rules.size}${clock}`;
}

/** A name that cannot turn round the sentence which it stands in. */
export function isolatedName(view: View, seat: Seat): string {
  const name = nameOf(view, seat).replace(/\p{Bidi_Control}/gu, "");
  return /\P{ASCII}/u.test(name) ? `\u2068${name}\u2069` : name;
}

export function subjectOf(view: View, seat: Seat): string {
  return seat === view.you ? "You" : isolatedName(view, seat);
}
