/** Keeps a view current on the client's side. Views are never changed, only replaced. */
import { bySeat, type Seat } from "../game/seat.ts";
import type { RevealedFleet, RoomEvent, ShotEvent } from "../protocol/events.ts";
import type { Presence, SeatView, View } from "../protocol/view.ts";

const NO_TURN = { turn: null, shotsDue: 0, deadline: null };

/** The view after the event that follows it. An event from a later server only advances `seq`. */
export function foldEvent(view: View, event: RoomEvent): View {
  return { ...view, ...changesOf(view, event), seq: event.seq };
}

export function foldPresence(view: View, { online, spectators, claimAt }: Presence): View {
  const seats = bySeat((seat) => {
    const occupant = view.seats[seat];
    return occupant && { ...occupant, online: online[seat], claimAt: claimAt?.[seat] ?? null };
  });
  return { ...view, seats, spectators };
}

function changesOf(view: View, event: RoomEvent): Partial<View> {
  switch (event.type) {
    case "joined": {
      const joined = newSeat(event);
      const seats = bySeat((seat) => (seat === event.seat ? joined : view.seats[seat]));
      const isHost = view.origin === "invitation" && view.host === null && event.bot === null;
      return isHost ? { seats, host: event.seat } : { seats };
    }
    case "placed": {
      const { lengths, commitment, ships = null } = event;
      return { seats: changeSeat(view, event.seat, () => ({ lengths, commitment, ships })) };
    }
    case "turn": {
      const { turn, shotsDue, deadline } = event;
      return { turn, shotsDue, deadline, phase: turn === null ? "placing" : "firing" };
    }
    case "miss":
    case "hit":
    case "sunk": {
      const { turn, shotsDue, deadline } = event;
      const seats = changeSeat(view, event.seat, (shooter) => afterShot(shooter, event));
      return { turn, shotsDue, deadline, seats };
    }
    case "ended": {
      const { winner, reason, abortCause = null, forfeitedBy, fleets } = event;
      return {
        phase: "ended",
        winner,
        reason,
        abortCause,
        ...(forfeitedBy !== undefined && { forfeitedBy }),
        ...NO_TURN,
        seats: reveal(view, fleets),
      };
    }
    case "revealed":
      return { sealed: false, watchable: true, seats: reveal(view, event.fleets) };
    case "chat": {
      const { seq, at, seat, text } = event;
      return text ? { chat: [...view.chat, { seq, at, seat, text }] } : {};
    }
    case "peeked":
      return { seats: changeSeat(view, event.seat, () => ({ peeked: true })) };
    case "rematch":
      return {
        next: event.next,
        seats: changeSeat(view, event.seat, () => ({ wantsRematch: true })),
      };
    case "withdrawn":
      return { seats: changeSeat(view, event.seat, () => ({ wantsRematch: false })) };
    case "unseated":
      return {
        phase: "placing",
        ...NO_TURN,
        seats: bySeat((seat) => (seat === event.seat ? null : view.seats[seat])),
        chat: view.chat.filter((line) => line.seat !== event.seat),
      };
    case "reseated": {
      const { seat, name, account = null } = event;
      if (account) return { seats: changeSeat(view, seat, () => ({ name, account })) };
      return {
        seats: changeSeat(view, seat, () => ({ name, account, wantsRematch: false })),
        chat: view.chat.filter((line) => line.seat !== seat),
      };
    }
    default:
      return {};
  }
}

function changeSeat(
  view: View,
  changed: Seat,
  change: (occupant: SeatView) => Partial<SeatView>,
): View["seats"] {
  return bySeat((seat) => {
    const occupant = view.seats[seat];
    return occupant && seat === changed ? { ...occupant, ...change(occupant) } : occupant;
  });
}

function afterShot(
  { shots, sunk, stats, missedTurns }: SeatView,
  event: ShotEvent,
): Partial<SeatView> {
  const { seq, row, col, type: result, auto } = event;
  const missed = result === "miss" ? 1 : 0;
  const allSunk = event.type === "sunk" ? [...sunk, event.ship] : sunk;
  return {
    shots: [...shots, { seq, row, col, result, auto }],
    sunk: allSunk,
    // Only the last shot of a salvo names a turn, so a missed salvo counts once.
    missedTurns: auto ? missedTurns + Number(event.turn !== null) : 0,
    stats: {
      fired: stats.fired + 1,
      hits: stats.hits + 1 - missed,
      misses: stats.misses + missed,
      sunk: allSunk.length,
    },
  };
}

function reveal(view: View, fleets: (RevealedFleet | null)[]): View["seats"] {
  return bySeat((seat) => {
    const [occupant, fleet] = [view.seats[seat], fleets[seat]];
    return occupant && fleet ? { ...occupant, ships: fleet.ships, salt: fleet.salt } : occupant;
  });
}

function newSeat({ name, bot, account }: Extract<RoomEvent, { type: "joined" }>): SeatView {
  return {
    name,
    bot,
    account: account ?? null,
    online: bot !== null,
    claimAt: null,
    lengths: null,
    commitment: null,
    ships: null,
    salt: null,
    shots: [],
    sunk: [],
    stats: { fired: 0, hits: 0, misses: 0, sunk: 0 },
    missedTurns: 0,
    peeked: false,
    wantsRematch: false,
  };
}
