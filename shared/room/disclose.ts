/**
 * The only way by which a room's state reaches anyone. Every field is named here: nothing is
 * spread or passed whole, so a field added to the state stays secret until it is listed.
 */
import { bySeat, opponentOf, type Seat } from "../game/seat.ts";
import type { Ship } from "../game/ship.ts";
import type { RevealedFleet, RoomEvent } from "../protocol/events.ts";
import type { Listing } from "../protocol/listing.ts";
import type { Presence, SeatView, View } from "../protocol/view.ts";
import type { Fact } from "./facts.ts";
import { unpackShot } from "./packed-shot.ts";
import { huntsComputer } from "./peeking.ts";
import { accountKindOf, RACE_FLEET } from "./player-id.ts";
import { fleetOf, fleetsAreRevealed, occupantOf, type RoomState } from "./state.ts";

/** The version of a game's record, which need not change when a stored format does. */
export const RECORD_FORMAT = 1;

/** A seat, or null for a spectator. */
export type Viewer = Seat | null;

export function viewOf(room: RoomState, viewer: Viewer, now: number, presence: Presence): View {
  const shown = presenceOf(room, presence);
  return {
    room: room.code,
    seq: room.seq,
    now,
    rules: room.rules,
    listed: room.listed,
    watchable: room.watchable,
    origin: room.origin,
    host: room.host,
    waitForBoth: room.waitForBoth ?? false,
    rated: room.rated ?? false,
    challenge: room.challenge !== undefined,
    archived: false,
    allowsChat: !room.noChat,
    tournament: room.tournament ?? null,
    sealed: room.sealed ?? false,
    phase: room.phase,
    you: viewer,
    turn: room.turn,
    shotsDue: room.shotsDue,
    deadline: room.clock?.deadline ?? null,
    winner: room.winner,
    reason: room.reason,
    abortCause: room.abortCause,
    ...forfeitOf(room),
    previous: room.previous,
    next: room.next,
    spectators: shown.spectators,
    chat: room.chat
      .filter((line) => !isBlockedFor(viewer, line))
      .map(({ seq, at, seat, text }) => ({ seq, at, seat, text })),
    seats: bySeat((seat) => seatViewOf(room, seat, viewer, shown)),
  };
}

/**
 * What somebody may see who does not follow the room; null for nothing. While a seat is free, anyone
 * with the code could take it, so they see the invitation even if spectators are not allowed.
 */
export function previewOf(
  room: RoomState,
  viewer: Viewer,
  now: number,
  presence: Presence,
): View | null {
  if (viewer !== null || room.watchable) return viewOf(room, viewer, now, presence);
  return room.seats.includes(null) ? { ...viewOf(room, null, now, presence), chat: [] } : null;
}

export function listingOf(room: RoomState, presence: Presence): Listing {
  const { code, rules, phase, rated = false, watchable } = room;
  const seats = bySeat((seat) => {
    const seen = seatViewOf(room, seat, null, presence);
    return seen && { name: seen.name, bot: seen.bot, account: seen.account, stats: seen.stats };
  });
  return { room: code, rules, phase, rated, watchable, spectators: presence.spectators, seats };
}

/** The computer and a race's fleet need no connection to be online. */
export function presenceOf(room: RoomState, presence: Presence): Presence {
  const { spectators, claimAt = [null, null] } = presence;
  const online = bySeat((seat) => {
    const occupant = room.seats[seat];
    return presence.online[seat] || Boolean(occupant?.bot) || occupant?.player === RACE_FLEET;
  });
  return { online, spectators, claimAt };
}

function seatViewOf(
  room: RoomState,
  seat: Seat,
  viewer: Viewer,
  presence: Presence,
): SeatView | null {
  const occupant = room.seats[seat];
  if (!occupant) return null;
  const { sunk, fleet } = occupant;
  const shots = occupant.shots.map(unpackShot);
  const misses = shots.filter((shot) => shot.result === "miss").length;
  return {
    name: occupant.name,
    bot: occupant.bot,
    account: accountKindOf(occupant.player),
    online: presence.online[seat],
    claimAt: presence.claimAt?.[seat] ?? null,
    lengths: fleet?.lengths ?? null,
    commitment: fleet?.commitment ?? null,
    ships: shipsSeenBy(room, seat, viewer),
    salt: revealedFleetOf(room, seat)?.salt ?? null,
    shots,
    sunk: [...sunk],
    stats: { fired: shots.length, hits: shots.length - misses, misses, sunk: sunk.length },
    missedTurns: occupant.missedTurns,
    peeked: occupant.peeked,
    wantsRematch: occupant.wantsRematch,
  };
}

/** The ships of `seat`, if `viewer` may see them. */
export function shipsSeenBy(room: RoomState, seat: Seat, viewer: Viewer): Ship[] | null {
  const ships = room.seats[seat]?.fleet?.board.ships;
  return ships && (viewer === seat || fleetsAreRevealed(room)) ? [...ships] : null;
}

/** The computer's ships, for a hunter whose look at them is in the log. No view or event has them. */
export function shipsPeekedBy(room: RoomState, player: string): Ship[] | null {
  if (!huntsComputer(room, player)) return null;
  const mayLook = occupantOf(room, 1).peeked || fleetsAreRevealed(room);
  return mayLook ? [...fleetOf(room, 0).board.ships] : null;
}

function revealedFleetOf(room: RoomState, seat: Seat): RevealedFleet | null {
  const fleet = room.seats[seat]?.fleet;
  return fleet && fleetsAreRevealed(room)
    ? { ships: [...fleet.board.ships], salt: fleet.salt }
    : null;
}

/** A fact's event, in each form that a viewer may get. */
export interface Disclosure {
  forAll: RoomEvent;
  /** The one seat that sees the fact otherwise than a spectator does, if any. */
  forOwner: { seat: Seat; event: RoomEvent } | null;
}

/** For the fact that `room` has just evolved by. */
export function discloseFact(room: RoomState, fact: Fact, at: number): Disclosure {
  const blocker = fact.type === "chat" && fact.isBlocked ? opponentOf(fact.seat) : null;
  const seat = fact.type === "placed" ? fact.seat : blocker;
  const forOwner = seat === null ? null : { seat, event: eventOf(room, fact, at, seat) };
  return { forAll: eventOf(room, fact, at, null), forOwner };
}

/** The event of the fact that `room` has just evolved by. */
export function eventOf(room: RoomState, fact: Fact, at: number, viewer: Viewer): RoomEvent {
  const { code, seq, turn, shotsDue } = room;
  const deadline = room.clock?.deadline ?? null;
  switch (fact.type) {
    case "joined":
    case "reseated": {
      const account = accountKindOf(fact.player);
      const holder = { seat: fact.seat, name: fact.name, ...(account && { account }) };
      return fact.type === "joined"
        ? { type: "joined", room: code, seq, at, ...holder, bot: fact.bot }
        : { type: "reseated", room: code, seq, at, ...holder };
    }
    case "placed": {
      const { seat } = fact;
      const { lengths, commitment } = fleetOf(room, seat);
      const ships = shipsSeenBy(room, seat, viewer);
      const event = { type: "placed", room: code, seq, at, seat, lengths, commitment } as const;
      return ships ? { ...event, ships } : event;
    }
    case "turn":
      return { type: "turn", room: code, seq, at, turn, shotsDue, deadline };
    case "miss":
    case "hit":
    case "sunk": {
      const { type, seat, row, col, auto } = fact;
      if (type !== "sunk") {
        return { type, room: code, seq, at, seat, row, col, auto, turn, shotsDue, deadline };
      }
      const ship = occupantOf(room, seat).sunk.at(-1);
      if (!ship) throw new Error("The room has not evolved by this fact.");
      return { type, room: code, seq, at, seat, row, col, auto, turn, shotsDue, deadline, ship };
    }
    case "ended": {
      const fleets = bySeat((seat) => revealedFleetOf(room, seat));
      const { winner, reason } = fact;
      const event = { type: "ended", room: code, seq, at, winner, reason, fleets } as const;
      return room.abortCause
        ? { ...event, abortCause: room.abortCause, ...forfeitOf(room) }
        : event;
    }
    case "revealed":
      return {
        type: "revealed",
        room: code,
        seq,
        at,
        fleets: bySeat((seat) => revealedFleetOf(room, seat)),
      };
    case "chat": {
      const text = isBlockedFor(viewer, fact) ? "" : fact.text;
      return { type: "chat", room: code, seq, at, seat: fact.seat, text };
    }
    case "closed":
    case "reopened":
      return { type: fact.type, room: code, seq, at };
    case "peeked":
    case "withdrawn":
    case "unseated":
      return { type: fact.type, room: code, seq, at, seat: fact.seat };
    case "rematch":
      return { type: "rematch", room: code, seq, at, seat: fact.seat, next: fact.next };
  }
}

function isBlockedFor(viewer: Viewer, line: { seat: Seat; isBlocked?: true }): boolean {
  return line.isBlocked === true && viewer === opponentOf(line.seat);
}

function forfeitOf({ forfeitedBy }: RoomState): { forfeitedBy?: Seat } {
  return forfeitedBy === null ? {} : { forfeitedBy };
}
