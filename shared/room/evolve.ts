/** Applies a stored fact to a room. It decides nothing, so old logs outlive changes to the rules. */
import { createBoard, fireAt, shipAt, wasFiredAt } from "../game/board.ts";
import { isOnBoard } from "../game/cell.ts";
import { commitmentOf } from "../game/commitment.ts";
import { PLACING_TURNS } from "../game/rules.ts";
import { opponentOf, type Seat } from "../game/seat.ts";
import { lengthsOf, shipName } from "../game/ship.ts";
import type { AbortCause } from "../protocol/view.ts";
import type { EndedFact, Fact, NextTurn, ShotFact } from "./facts.ts";
import { packShot } from "./packed-shot.ts";
import { ERASED_PLAYER } from "./player-id.ts";
import { fleetOf, occupantOf, type RoomState } from "./state.ts";

/**
 * Changes `room` in place, because a copy would make each shot cost more than the one before.
 * Throws if the fact cannot follow the ones before it, which means that the log is damaged.
 */
export function evolve(room: RoomState, fact: Fact, at: number): void {
  room.seq++;
  switch (fact.type) {
    case "joined":
      if (room.seats[fact.seat]) throw new Error(`Seat ${fact.seat} is taken twice.`);
      room.seats[fact.seat] = {
        player: fact.player,
        name: fact.name,
        bot: fact.bot,
        fleet: null,
        shots: [],
        sunk: [],
        missedTurns: 0,
        peeked: false,
        wantsRematch: false,
        withdrawals: 0,
        awaitedSince: at,
      };
      if (room.origin === "invitation" && fact.bot === null) room.host ??= fact.seat;
      awaitAfresh(room, at);
      return;
    case "placed":
      occupantOf(room, fact.seat).fleet = {
        board: createBoard(room.rules.size, fact.ships),
        lengths: lengthsOf(fact.ships),
        salt: fact.salt,
        commitment: commitmentOf(room.code, fact.seat, fact),
      };
      return;
    case "turn":
      if (fact.turn !== null) room.phase = "firing";
      passTurn(room, fact, at, fact.turn === null ? PLACING_TURNS : 1);
      awaitAfresh(room, at);
      return;
    case "miss":
    case "hit":
    case "sunk":
      markShot(room, fact);
      passTurn(room, fact, at, fact.turn === null ? 0 : 1);
      if (fact.turn !== null) awaitShot(room, fact.turn, at);
      return;
    case "ended":
      room.abortCause = abortCauseOf(room, fact, at);
      room.phase = "ended";
      room.endedAt = at;
      room.forfeitedBy = fact.forfeitedBy ?? null;
      room.winner = fact.winner;
      room.reason = fact.reason;
      passTurn(room, { turn: null, shotsDue: 0 }, at, 0);
      return;
    case "chat": {
      const { seat, text, isBlocked } = fact;
      // An empty line is one that was erased.
      if (text) room.chat.push({ seq: room.seq, at, seat, text, ...(isBlocked && { isBlocked }) });
      return;
    }
    case "closed":
    case "reopened":
      room.isClosed = fact.type === "closed";
      return;
    case "revealed":
      room.sealed = undefined;
      room.watchable = true;
      return;
    case "peeked":
      occupantOf(room, fact.seat).peeked = true;
      return;
    case "rematch":
      occupantOf(room, fact.seat).wantsRematch = true;
      room.next = fact.next;
      return;
    case "withdrawn":
      occupantOf(room, fact.seat).wantsRematch = false;
      occupantOf(room, fact.seat).withdrawals++;
      return;
    case "unseated":
      room.unseated.push(occupantOf(room, fact.seat).player);
      room.seats[fact.seat] = null;
      // The lines would be taken for the next guest's.
      room.chat = room.chat.filter((line) => line.seat !== fact.seat);
      room.phase = "placing";
      passTurn(room, { turn: null, shotsDue: 0 }, at, 0);
      return;
    case "reseated":
      if (fact.player !== ERASED_PLAYER) room.signedUp.push(occupantOf(room, fact.seat).player);
      Object.assign(occupantOf(room, fact.seat), { player: fact.player, name: fact.name });
      if (fact.player !== ERASED_PLAYER) return;
      occupantOf(room, fact.seat).wantsRematch = false;
      room.chat = room.chat.filter((line) => line.seat !== fact.seat);
      return;
  }
}

/** Derived and not stored, so that release 1 can read the ending, and its own logs have a cause. */
function abortCauseOf(
  { phase, clock, isClosed }: RoomState,
  fact: EndedFact,
  at: number,
): AbortCause | null {
  if (fact.reason !== "aborted") return null;
  if (isClosed) return "closed";
  if (fact.isClaimed) return "abandoned";
  if (fact.isDeclined) return "declined";
  if (fact.forfeitedBy !== undefined) return "resigned";
  if (phase === "firing") return "failover";
  return clock && at >= clock.deadline ? "timeout" : "resigned";
}

function awaitAfresh({ seats }: RoomState, at: number): void {
  for (const occupant of seats) if (occupant) occupant.awaitedSince = at;
}

function awaitShot(room: RoomState, seat: Seat, at: number): void {
  const shooter = occupantOf(room, seat);
  if (shooter.missedTurns === 0) shooter.awaitedSince = at;
}

function passTurn(room: RoomState, next: NextTurn, at: number, turnsOnClock: number): void {
  const allowedMs = (room.rules.turnSeconds ?? 0) * 1000 * turnsOnClock;
  room.turn = next.turn;
  room.shotsDue = next.shotsDue;
  room.turnStartedAt = at;
  room.clock = allowedMs > 0 ? { startedAt: at, deadline: at + allowedMs } : null;
}

function markShot(room: RoomState, fact: ShotFact): void {
  const { type: result, row, col, auto } = fact;
  const shooter = occupantOf(room, fact.seat);
  const { board, lengths } = fleetOf(room, opponentOf(fact.seat));
  if (!isOnBoard(fact, board.size) || wasFiredAt(board, fact) || fireAt(board, fact) !== result) {
    throw new Error("A shot does not agree with the board.");
  }
  shooter.shots.push(packShot({ seq: room.seq, row, col, result, auto }));
  room.lastShotSeq = room.seq;
  if (!auto) shooter.missedTurns = 0;
  // Only the last shot of a salvo names a turn, so a missed salvo counts once.
  else if (fact.turn !== null) shooter.missedTurns++;

  const ship = result === "sunk" ? shipAt(board, fact) : null;
  if (ship) {
    // Ships of one length are named in the order of their sinking, so a name reveals nothing.
    const sameLengthSunk = shooter.sunk.filter((other) => other.length === ship.length).length;
    shooter.sunk.push({ ...ship, name: shipName(lengths, ship.length, sameLengthSunk) });
  }
}
