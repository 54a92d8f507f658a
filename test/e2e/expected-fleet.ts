/** A fleet under fire, with the test's own count of what everyone must be seeing. */
import { expect } from "vitest";
import type { AppDriver } from "./app-driver.ts";

export class ExpectedFleet {
  readonly #owner: AppDriver;
  readonly #ships: string[][];
  readonly #fired: string[] = [];

  /** `ships` holds the names of each ship's cells. */
  constructor(owner: AppDriver, ships: string[][]) {
    this.#owner = owner;
    this.#ships = ships;
  }

  titleFor(viewer: AppDriver) {
    return viewer === this.#owner ? "Your fleet" : `${this.#owner.name}'s fleet`;
  }

  /** Fires, and checks that every viewer sees the result and the new statistics. */
  async takeShot(shooter: AppDriver, cell: string, viewers: AppDriver[]) {
    await shooter.choose(this.titleFor(shooter), cell);
    this.#fired.push(cell);
    await Promise.all(
      viewers.map(async (viewer) => {
        await viewer.cell(this.titleFor(viewer), cell, this.#markOf(cell)).waitFor();
        expect(await viewer.statistics(this.titleFor(viewer))).toEqual(this.#statistics());
      }),
    );
  }

  /** Checks the whole board. Whole cells of ships show to the owner, and to all once revealed. */
  async expectSeenBy(viewer: AppDriver, { revealed = false } = {}) {
    const title = this.titleFor(viewer);
    const known = revealed || viewer === this.#owner ? this.#ships.flat() : [];
    const expected = [...this.#fired, ...known].map((cell) => [cell, this.#markOf(cell)]);
    expect(new Map(await viewer.marks(title))).toEqual(new Map(expected));
    expect(await viewer.statistics(title)).toEqual(this.#statistics());
  }

  #isSunk(ship: string[]) {
    return ship.every((cell) => this.#fired.includes(cell));
  }

  #markOf(cell: string) {
    const ship = this.#ships.find((each) => each.includes(cell));
    if (!ship) return "miss";
    if (!this.#fired.includes(cell)) return "ship";
    return this.#isSunk(ship) ? "sunk" : "hit";
  }

  #statistics() {
    const fired = this.#fired.length;
    const hits = this.#fired.filter((cell) => this.#markOf(cell) !== "miss").length;
    const sunk = this.#ships.filter((ship) => this.#isSunk(ship)).length;
    return {
      Fired: `${fired}`,
      Hits: `${hits}`,
      Misses: `${fired - hits}`,
      "Hit ratio": fired === 0 ? "–" : `${Math.round((100 * hits) / fired)}%`,
      "Ships sunk": `${sunk} of ${this.#ships.length}`,
    };
  }
}
