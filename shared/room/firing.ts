/** Shots and turns. */
import { countUntried, previewShots, wasFiredAt, type ShotResult } from "../game/board.ts";
import { cellIndex, cellName, isOnBoard, type Cell } from "../game/cell.ts";
import { opponentOf, type Seat } from "../game/seat.ts";
import { accept, refuse, type Refused, type Result } from "../core/result.ts";
import type { Fact, NextTurn } from "./facts.ts";
import { fleetOf, type RoomState } from "./state.ts";
import { wrongPhase } from "./wrong-phase.ts";

const NO_TURN: NextTurn = { turn: null, shotsDue: 0 };

export function decideFire(
  room: RoomState,
  seat: Seat,
  { cells, after }: { cells: readonly Cell[]; after?: number },
): Result<Fact[]> {
  if (room.phase === "placing") return wrongPhase("not-begun");
  if (room.phase === "ended") return wrongPhase("ended");
  if (room.turn !== seat) return refuse("not-your-turn");
  if (after !== undefined && room.lastShotSeq > after) {
    const message = "Another shot came first. Look at the board and aim again.";
    return refuse("not-your-turn", message, { cause: "stale-view" });
  }
  return findBadCells(room, seat, cells) ?? accept(resolveShots(room, seat, cells, false));
}

function findBadCells(room: RoomState, seat: Seat, cells: readonly Cell[]): Refused | null {
  const { shotsDue } = room;
  const { board } = fleetOf(room, opponentOf(seat));
  const { size } = board;
  for (const cell of cells) {
    if (!isOnBoard(cell, size)) {
      return refuse("off-board", `That cell is not on the ${size} by ${size} board.`, {
        cell,
        size,
      });
    }
    if (wasFiredAt(board, cell)) {
      const message = `You have already fired at ${cellName(cell, size)}.`;
      return refuse("already-fired", message, { cell, size });
    }
  }
  const distinct = new Set(cells.map((cell) => cellIndex(cell, size))).size;
  if (cells.length !== shotsDue || distinct !== shotsDue) {
    const due = shotsDue === 1 ? "one cell" : `${shotsDue} different cells`;
    const details = { field: "cells", cause: "wrong-shot-count", limit: shotsDue } as const;
    return refuse("bad-request", `This turn fires at exactly ${due}.`, details);
  }
  return null;
}

/** The facts of one turn's shots, which must be legal. */
export function resolveShots(
  room: RoomState,
  seat: Seat,
  cells: readonly Cell[],
  auto: boolean,
): Fact[] {
  const { board } = fleetOf(room, opponentOf(seat));
  const results = previewShots(board, cells);
  const afloat = board.afloat - results.filter((result) => result === "sunk").length;
  const facts: Fact[] = [];
  for (const [index, { row, col }] of cells.entries()) {
    const result = results[index];
    if (!result) break;
    const passes = afloat > 0 && index === cells.length - 1;
    const { turn, shotsDue } = passes ? turnAfter(room, seat, result, afloat) : NO_TURN;
    facts.push({ type: result, seat, row, col, auto, turn, shotsDue });
  }
  if (afloat === 0) facts.push({ type: "ended", winner: seat, reason: "sunk" });
  return facts;
}

function turnAfter(room: RoomState, seat: Seat, last: ShotResult, targetAfloat: number): NextTurn {
  const { mode, turnRule } = room.rules;
  if (mode === "hunt" || (turnRule === "streak" && last !== "miss")) {
    return { turn: seat, shotsDue: 1 };
  }
  const shotsDue =
    turnRule === "salvo" ? Math.min(targetAfloat, countUntried(fleetOf(room, seat).board)) : 1;
  return { turn: opponentOf(seat), shotsDue };
}

export function firstTurn({ rules }: Pick<RoomState, "rules">): NextTurn {
  const shotsDue = rules.turnRule === "salvo" ? rules.fleet.length : 1;
  return { turn: rules.mode === "hunt" ? 1 : 0, shotsDue };
}
