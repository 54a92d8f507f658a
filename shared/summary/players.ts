/** Who is in a room's seats, as codes that each client puts into its own words. */
import { hasVisibleText } from "../core/visible-text.ts";
import { hidesFleet } from "../game/rules.ts";
import { opponentOf, SEATS, type Seat } from "../game/seat.ts";
import type { ListedSeat, Listing } from "../protocol/listing.ts";
import type { AccountKind, BotLevel, View } from "../protocol/view.ts";

/** A `name` is the player's own text, which the caller must keep from acting as markup. */
export type Player =
  /** `number` and `guest` are there when the name alone could pass for someone else's: show them. */
  | { kind: "named"; name: string; number?: 1 | 2; account?: AccountKind; guest?: true }
  | { kind: "computer"; level: BotLevel }
  | { kind: "unnamed"; number: 1 | 2 };

/** A view, a listing or an archived game. */
export interface Seating {
  seats: readonly (Pick<ListedSeat, "name" | "bot" | "account"> | null)[];
  you?: Seat | null;
}

/** A player as the viewer refers to them. */
export type Subject = Player | { kind: "you" };

/** The comparison keys of what the clients call the viewer, an unnamed player and the computer. */
const DEFAULT_NAME = /^(you|player[12]|(easy|medium|expert)?computer)$/;

/**
 * A free seat is `unnamed` too. A typed name is marked as a guest's beside an account's, and with
 * `marksGuests` anywhere, but never to the guest who typed it.
 */
export function playerIn({ seats, you }: Seating, seat: Seat, marksGuests = false): Player {
  const other = seats[opponentOf(seat)];
  const { name = null, bot, account } = seats[seat] ?? {};
  if (bot) return { kind: "computer", level: bot };
  const number = seat === 0 ? 1 : 2;
  if (name === null || !hasVisibleText(name)) return { kind: "unnamed", number };
  const key = comparisonKey(name);
  const isAmbiguous =
    key === comparisonKey(other?.name ?? "") ||
    (DEFAULT_NAME.test(key) && key !== `player${number}`);
  const isMarkedGuest = !account && seat !== you && (marksGuests || Boolean(other?.account));
  return {
    ...{ kind: "named", name },
    ...(isAmbiguous && { number }),
    ...(account && { account }),
    ...(isMarkedGuest && { guest: true }),
  };
}

export function subjectIn(view: View, seat: Seat): Subject {
  return seat === view.you ? { kind: "you" } : playerIn(view, seat);
}

/** Whether the room is one hunt of a race, in which seat 0 holds the fleet and is nobody's. */
export function isRace({ tournament, rules }: View): boolean {
  return Boolean(tournament) && rules.mode === "hunt";
}

/** Whether both seats are taken. Takes a view or a listing. */
export function isFull({ seats }: Pick<Listing, "seats">): boolean {
  return !seats.includes(null);
}

/** The seats that have a fleet under the room's rules, the viewer's first. */
export function fleetOwners(view: View): Seat[] {
  return viewerFirst(view).filter((seat) => hidesFleet(view.rules, seat));
}

/** The seats that fire under the room's rules, the viewer's first. */
export function shooters(view: View): Seat[] {
  return viewerFirst(view).filter((seat) => hidesFleet(view.rules, opponentOf(seat)));
}

/** The seats that have seen the hidden ships in cheat mode. */
export function peekers({ seats }: View): Seat[] {
  return SEATS.filter((seat) => seats[seat]?.peeked);
}

/** Whether cheat mode has been used. */
export function isMarked(view: View): boolean {
  return peekers(view).length > 0;
}

/** The seat whose offer of a rematch awaits an answer, or null. */
export function rematchAsker({ seats, next }: View): Seat | null {
  return next === null ? (SEATS.find((seat) => seats[seat]?.wantsRematch) ?? null) : null;
}

/** The same for names that differ only in case, width, spacing or invisible characters. */
function comparisonKey(name: string): string {
  const visible = Array.from(name).filter(hasVisibleText).join("");
  return visible.normalize("NFKC").toUpperCase().toLowerCase();
}

function viewerFirst({ you }: View): Seat[] {
  return you === 1 ? [1, 0] : [0, 1];
}
