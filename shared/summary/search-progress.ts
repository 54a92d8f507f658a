/** How far a seat has got in its search of the opposing fleet, from public facts alone. */
import { cellIndex } from "../game/cell.ts";
import { knownWater } from "../game/known-water.ts";
import { opponentOf, type Seat } from "../game/seat.ts";
import { cellsOf, longestFirst } from "../game/ship.ts";
import type { View } from "../protocol/view.ts";

export interface SearchProgress {
  /** The opposing ships afloat. */
  afloat: number;
  /** Their cells that have not been hit. */
  hitsNeeded: number;
  /** How many ships of each length have probably not been hit at all. */
  unfound: Map<number, number>;
  /** The untried cells on which the shortest of those could lie. */
  openCells: number;
}

/** The lengths of a seat's ships afloat, longest first. Empty until it has placed. */
export function lengthsAfloat({ seats }: View, owner: Seat): number[] {
  const lengths = longestFirst(seats[owner]?.lengths ?? []);
  for (const { length } of seats[opponentOf(owner)]?.sunk ?? []) {
    lengths.splice(lengths.indexOf(length), 1);
  }
  return lengths;
}

/** It takes a few passes over the board. */
export function searchProgressOf(view: View, seat: Seat): SearchProgress {
  const { size } = view.rules;
  const { shots = [], sunk = [] } = view.seats[seat] ?? {};
  const afloat = lengthsAfloat(view, opponentOf(seat));
  const isClosed = new Uint8Array(size * size);
  for (const index of knownWater(view.rules, { shots, sunk })) isClosed[index] = 1;
  const openHits = new Set<number>();
  for (const shot of shots) {
    isClosed[cellIndex(shot, size)] = 1;
    if (shot.result === "hit") openHits.add(cellIndex(shot, size));
  }
  for (const cell of sunk.flatMap(cellsOf)) openHits.delete(cellIndex(cell, size));

  // Each line of hits counts as one ship, and long ships are the likeliest to have been hit.
  const startsLine = (index: number): boolean =>
    !openHits.has(index - size) && (index % size === 0 || !openHits.has(index - 1));
  const lengths = afloat.slice([...openHits].filter(startsLine).length);
  const unfound = new Map<number, number>();
  for (const length of lengths) unfound.set(length, (unfound.get(length) ?? 0) + 1);
  return {
    afloat: afloat.length,
    hitsNeeded: afloat.reduce((sum, length) => sum + length, 0) - openHits.size,
    unfound,
    openCells: countCellsInRuns(isClosed, size, lengths.at(-1) ?? Infinity),
  };
}

/** The cells that are in an open stretch of at least that length, across or down. */
function countCellsInRuns(isClosed: Uint8Array, size: number, length: number): number {
  const isInRun = new Uint8Array(size * size);
  for (const step of [1, size]) {
    for (let line = 0; line < size; line++) {
      const start = step === 1 ? line * size : line;
      for (let at = 0, run = 0; at < size; at++) {
        run = isClosed[start + at * step] ? 0 : run + 1;
        if (run < length) continue;
        for (let back = 0; back < length; back++) isInRun[start + (at - back) * step] = 1;
      }
    }
  }
  return isInRun.reduce((sum, flag) => sum + flag, 0);
}
