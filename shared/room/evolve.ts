/** Applies a stored fact to a room. It decides nothing, so old logs outlive changes to the rules. */
import { createBoard, fireAt, shipAt, wasFiredAt } from "../game/board.ts";
import { isOnBoard } from "../game/cell.ts";
import { commitmentOf } from "../game/commitment.ts";
import { opponentOf } from "../game/seat.ts";
import { lengthsOf, shipName } from "../game/ship.ts";
import type { Fact, NextTurn, ShotFact } from "./facts.ts";
import { packShot } from "./packed-shot.ts";
import { fleetOf, occupantOf, type RoomState } from "./state.ts";

const PLACING_TURNS = 3;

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
      };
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
      return;
    case "miss":
    case "hit":
    case "sunk":
      markShot(room, fact);
      passTurn(room, fact, at, fact.turn === null ? 0 : 1);
      return;
    case "ended":
      room.phase = "ended";
      room.winner = fact.winner;
      room.reason = fact.reason;
      passTurn(room, { turn: null, shotsDue: 0 }, at, 0);
      return;
    case "chat":
      room.chat.push({ seq: room.seq, at, seat: fact.seat, text: fact.text });
      return;
    case "peeked":
      occupantOf(room, fact.seat).peeked = true;
      return;
    case "rematch":
      occupantOf(room, fact.seat).wantsRematch = true;
      room.next = fact.next;
      return;
  }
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
