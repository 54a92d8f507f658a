/**
 * A shot as one number. A node holds millions, and an array of numbers takes an eighth of the
 * memory of objects, with nothing for the garbage collector to visit.
 */
import type { ShotResult } from "../game/board.ts";
import type { Shot } from "../protocol/view.ts";

/** From the top: `seq`, `row`, `col`, the result, and `auto`. Later shots are larger numbers. */
export type PackedShot = number;

const RESULTS: readonly ShotResult[] = ["miss", "hit", "sunk"];
const [RESULT, COL, ROW, SEQ] = [2, 2 ** 3, 2 ** 13, 2 ** 23];

export function packShot({ seq, row, col, result, auto }: Shot): PackedShot {
  return seq * SEQ + row * ROW + col * COL + RESULTS.indexOf(result) * RESULT + Number(auto);
}

export function unpackShot(packed: PackedShot): Shot {
  return {
    seq: seqOf(packed),
    row: Math.floor((packed % SEQ) / ROW),
    col: Math.floor((packed % ROW) / COL),
    result: RESULTS[Math.floor((packed % COL) / RESULT)] ?? "miss",
    auto: packed % RESULT === 1,
  };
}

/** Searched from the end, where new shots are, so that a long game costs no more. */
export function shotsBetween(shots: PackedShot[], firstSeq: number, lastSeq: number): Shot[] {
  const start = shots.findLastIndex((shot) => seqOf(shot) < firstSeq) + 1;
  const end = shots.findLastIndex((shot) => seqOf(shot) <= lastSeq) + 1;
  return shots.slice(start, end).map(unpackShot);
}

function seqOf(packed: PackedShot): number {
  return Math.floor(packed / SEQ);
}
