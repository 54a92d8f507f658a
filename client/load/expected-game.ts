/**
 * The expected course of one game. The tester chooses every fleet and shot, so it can predict each
 * event.
 */
import { cellAt, cellIndex, type Cell } from "../../shared/game/cell.ts";
import { randomFleet } from "../../shared/game/placement.ts";
import { seededRandom, shuffled } from "../../shared/game/random.ts";
import { hidesFleet, type Rules } from "../../shared/game/rules.ts";
import { bySeat, opponentOf, SEATS, type Seat } from "../../shared/game/seat.ts";
import { cellsOf, inReadingOrder, type Ship } from "../../shared/game/ship.ts";
import { evolve } from "../../shared/room/evolve.ts";
import { isShotFact, type Fact, type ShotFact } from "../../shared/room/facts.ts";
import { firstTurn, resolveShots } from "../../shared/room/firing.ts";
import { emptyRoom, occupantOf, type RoomState } from "../../shared/room/state.ts";

export interface Turn {
  seat: Seat;
  cells: Cell[];
  shots: ShotFact[];
}

export class ExpectedGame {
  readonly state: RoomState;
  /** The fact of each event so far, at index `seq - 1`. */
  readonly facts: Fact[] = [];
  readonly fleets: [Ship[] | null, Ship[] | null];
  /** When the shot of each fact was due; null where nothing is measured. */
  readonly dueAt: (number | null)[] = [];
  /** For each seat, the cells that it fires at, and how many it takes to win. */
  readonly #shotOrder: [Uint8Array, Uint8Array];
  readonly #shotsToWin: [number, number];

  constructor(rules: Rules, seed: number) {
    const random = seededRandom(seed);
    const opening = { listed: false, watchable: true, previous: null, disposable: true };
    this.state = emptyRoom("", { rules, origin: "invitation", ...opening });
    this.fleets = bySeat((seat) => {
      if (!hidesFleet(rules, seat)) return null;
      const fleet = randomFleet(rules, random);
      if (!fleet.ok) throw new Error(fleet.error.message);
      return inReadingOrder(fleet.value);
    });
    const cells = Array.from({ length: rules.size ** 2 }, (_, index) => index);
    this.#shotOrder = bySeat(() => Uint8Array.from(shuffled(cells, random)));
    this.#shotsToWin = bySeat((seat) => {
      const targets = this.fleets[opponentOf(seat)]?.flatMap(cellsOf);
      const places = targets?.map((cell) =>
        this.#shotOrder[seat].indexOf(cellIndex(cell, rules.size)),
      );
      return places ? Math.max(...places) + 1 : Infinity;
    });

    for (const seat of SEATS) {
      this.#add({ type: "joined", seat, player: String(seat), name: null, bot: null }, null);
    }
    for (const seat of SEATS) {
      const ships = this.fleets[seat];
      if (ships) this.#add({ type: "placed", seat, ships, salt: "" }, null);
    }
    this.#add({ type: "turn", ...firstTurn(this.state) }, null);
  }

  get isOver(): boolean {
    return this.state.phase === "ended";
  }

  /** About how many more turns the winner takes. */
  get turnsLeft(): number {
    const left = bySeat((seat) => this.#shotsToWin[seat] - this.#firedBy(seat));
    return Math.min(...left) / Math.max(this.state.shotsDue, 1);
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
