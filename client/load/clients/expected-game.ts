/**
 * The expected course of one game. The tester chooses every fleet and shot, so it can predict each
 * event.
 */
import { cellAt, cellIndex, type Cell } from "../../../shared/game/cell.ts";
import { randomFleet } from "../../../shared/game/placement.ts";
import { seededRandom, shuffled, type Random } from "../../../shared/game/random.ts";
import { hidesFleet, type Rules } from "../../../shared/game/rules.ts";
import { bySeat, opponentOf, SEATS, type Seat } from "../../../shared/game/seat.ts";
import { cellsOf, inReadingOrder, type Ship } from "../../../shared/game/ship.ts";
import { evolve } from "../../../shared/room/evolve.ts";
import { isShotFact, type Fact, type ShotFact } from "../../../shared/room/facts.ts";
import { firstTurn, resolveShots } from "../../../shared/room/firing.ts";
import { emptyRoom, occupantOf, type RoomState } from "../../../shared/room/state.ts";

export type Fleets = [Ship[] | null, Ship[] | null];

export interface Turn {
  seat: Seat;
  cells: Cell[];
  shots: ShotFact[];
}

export class ExpectedGame {
  readonly state: RoomState;
  /** The fact of each event so far, at index `seq - 1`. */
  readonly facts: Fact[];
  readonly fleets: Fleets;
  /** When the shot of each fact was due; null where nothing is measured. */
  readonly dueAt: (number | null)[];
  /** For each seat, the cells that it fires at, and how many it takes to win. */
  readonly #shotOrder: [Uint8Array, Uint8Array];
  readonly #shotsToWin: [number, number] = [0, 0];

  constructor(rules: Rules, seed: number) {
    const random = seededRandom(seed);
    this.fleets = bySeat((seat) => (hidesFleet(rules, seat) ? drawFleet(rules, random) : null));
    ({ state: this.state, facts: this.facts } = openingOf(rules, this.fleets));
    this.dueAt = this.facts.map(() => null);
    const cells = Array.from({ length: rules.size ** 2 }, (_, index) => index);
    this.#shotOrder = bySeat(() => Uint8Array.from(shuffled(cells, random)));
    this.shorten(Infinity);
  }

  /** The shots that the winner has still to fire. */
  get shotsLeft(): number {
    return Math.min(...bySeat((seat) => this.#shotsToWin[seat] - this.#firedBy(seat)));
  }

  /** Before the first shot: puts off enough misses for each seat to win within `shots`, if it can. */
  shorten(shots: number): void {
    for (const seat of SEATS) {
      const { size } = this.state.rules;
      const cells = this.fleets[opponentOf(seat)]?.flatMap(cellsOf);
      const targets = new Set(cells?.map((cell) => cellIndex(cell, size)));
      let missesLeft = shots - targets.size;
      const order = [...this.#shotOrder[seat]];
      const first = new Set(order.filter((index) => targets.has(index) || missesLeft-- > 0));
      const sorted = [...first, ...order.filter((index) => !first.has(index))];
      this.#shotOrder[seat] = Uint8Array.from(sorted);
      this.#shotsToWin[seat] = cells ? sorted.findLastIndex((at) => targets.has(at)) + 1 : Infinity;
    }
  }

  get isOver(): boolean {
    return this.state.phase === "ended";
  }

  /** About how many more turns the winner takes. */
  get turnsLeft(): number {
    return this.shotsLeft / Math.max(this.state.shotsDue, 1);
  }

  addChat(seat: Seat, text: string): void {
    this.#add({ type: "chat", seat, text }, null);
  }

  /** Plays the next turn here, before the server hears of it. */
  nextTurn(dueAt: number | null): Turn {
    const { turn: seat, shotsDue, rules } = this.state;
    if (seat === null) throw new Error("The game is over.");
    const shotOrder = this.#shotOrder[seat].subarray(
      this.#firedBy(seat),
      this.#firedBy(seat) + shotsDue,
    );
    const cells = [...shotOrder].map((index) => cellAt(index, rules.size));
    const facts = resolveShots(this.state, seat, cells, false);
    for (const fact of facts) this.#add(fact, dueAt);
    return { seat, cells, shots: facts.filter(isShotFact) };
  }

  #firedBy(seat: Seat): number {
    return occupantOf(this.state, seat).shots.length;
  }

  #add(fact: Fact, dueAt: number | null): void {
    evolve(this.state, fact, 0);
    this.facts.push(fact);
    this.dueAt.push(dueAt);
  }
}

export function drawFleet(rules: Rules, random: Random): Ship[] {
  const fleet = randomFleet(rules, random);
  if (!fleet.ok) throw new Error(fleet.error.message);
  return inReadingOrder(fleet.value);
}

/** A game as far as its first turn. */
export function openingOf(rules: Rules, fleets: Fleets): { state: RoomState; facts: Fact[] } {
  const opening = { listed: false, watchable: true, previous: null, disposable: true };
  const state = emptyRoom("", { rules, origin: "invitation", ...opening });
  const facts: Fact[] = [
    ...SEATS.map((seat): Fact => ({
      type: "joined",
      seat,
      player: `${seat}`,
      name: null,
      bot: null,
    })),
    ...SEATS.flatMap((seat): Fact[] => {
      const ships = fleets[seat];
      return ships ? [{ type: "placed", seat, ships, salt: "" }] : [];
    }),
    { type: "turn", ...firstTurn(state) },
  ];
  for (const fact of facts) evolve(state, fact, 0);
  return { state, facts };
}
