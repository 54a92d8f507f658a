/**
 * The ships of one length while they are unhit, as the close estimate sees them. A group is loaded
 * afresh for each estimate, since making its arrays anew would cost more than the rest of a move.
 */
import { LIMITS } from "../../core/limits.ts";
import { Crowd, TINY } from "./crowd.ts";
import { addAlong, type Position } from "./positions.ts";
import type { Kind, Lead, Survey } from "./survey.ts";

export const MAX_SIZE = 30;
/** Also the most leads. */
export const MAX_POSITIONS = 2 * MAX_SIZE ** 2;
const MAX_KINDS = LIMITS.maxShipLength;

const byPosition = (): Float64Array => new Float64Array(MAX_POSITIONS);
const struckCrowd = new Crowd();
const struckRooms = byPosition();

/** Its sums are over explanations, each by its weight. */
export class Group {
  readonly index: number;
  kind: Kind = { length: 0, count: 0, clear: [] };
  /** The weight of its clear positions. */
  mass = TINY;
  /** By kind, the logarithm of the chance that one of these and one of those do not clash. */
  readonly logFit = new Float64Array(MAX_KINDS);

  readonly #crowd = new Crowd();
  readonly #weights = byPosition();
  /** By kind and then clear position, the share of that kind's positions that it leaves. */
  readonly #rooms = Array.from({ length: MAX_KINDS }, byPosition);
  /** By lead, the share of this kind's positions that it leaves. */
  readonly #leadRooms = byPosition();

  /** The sum of how many are unhit. */
  #unhit = TINY;
  /** By kind, the sum of how many other ships are unhit beside each of these. */
  readonly #company = new Float64Array(MAX_KINDS);
  /** As `#unhit`, but as if the struck ships took up no room; and each lead's part in that. */
  #unhindered = TINY;
  readonly #hindrances = byPosition();

  constructor(index: number) {
    this.index = index;
  }

  load(size: number, open: Survey, kind: Kind, leads: readonly Position[]): void {
    const weights = this.#weights;
    let mass = 0;
    let index = 0;
    for (const position of kind.clear) mass += weights[index++] = open.weights[position.zone];
    this.kind = kind;
    this.mass = Math.max(mass, TINY);
    this.#crowd.fill(size, kind.clear, weights, 1 / this.mass);
    this.#crowd.measureRoom(leads, open.margin, this.#leadRooms);
    this.#unhit = this.#unhindered = 0;
    this.#company.fill(0);
    this.#hindrances.fill(0, 0, leads.length);
  }

  /** Once all groups are loaded, measures how each gets in this one's way. */
  meet(groups: readonly Group[], margin: number): void {
    const { clear, count } = this.kind;
    const weights = this.#weights;
    for (const other of groups) {
      const rooms = this.#rooms[other.index];
      if (!rooms || (other === this && count === 1)) continue;
      other.#crowd.measureRoom(clear, margin, rooms);
      let fitting = 0;
      for (let i = 0; i < clear.length; i++) fitting += (weights[i] ?? 0) * (rooms[i] ?? 0);
      this.logFit[other.index] = Math.log(Math.max(fitting / this.mass, TINY));
    }
  }

  /** The share of this kind's positions that an explanation's struck ships leave. */
  roomBeside(chosen: readonly Lead[]): number {
    let room = 1;
    for (const lead of chosen) room *= this.#leadRooms[lead.index] ?? 1;
    return room;
  }

  tally(chosen: readonly Lead[], unhit: readonly number[], weight: number): void {
    const ships = weight * (unhit[this.index] ?? 0);
    if (ships === 0) return;
    this.#unhit += ships;
    for (let other = 0; other < unhit.length; other++) {
      const others = (unhit[other] ?? 0) - (other === this.index ? 1 : 0);
      this.#company[other] = (this.#company[other] ?? 0) + ships * others;
    }
    const unhindered = ships / this.roomBeside(chosen);
    this.#unhindered += unhindered;
    for (const { index } of chosen) {
      this.#hindrances[index] = (this.#hindrances[index] ?? 0) + unhindered;
    }
  }

  /** Spreads the tallied ships, times `scale`, over the cells. This uses the group up. */
  spread(
    cells: Float64Array,
    scale: number,
    size: number,
    margin: number,
    leads: readonly Position[],
  ): void {
    if (this.#unhit === 0) return;
    const { clear } = this.kind;
    this.#rooms.forEach((rooms, other) => {
      this.#makeWay(rooms, (this.#company[other] ?? 0) / this.#unhit);
    });
    if (leads.length > 0) {
      struckCrowd.fill(size, leads, this.#hindrances, 1 / this.#unhindered);
      struckCrowd.measureRoom(clear, margin, struckRooms);
      this.#makeWay(struckRooms, 1);
    }
    const weights = this.#weights;
    let mass = 0;
    for (let i = 0; i < clear.length; i++) mass += weights[i] ?? 0;
    if (mass === 0) return;
    const each = (scale * this.#unhit) / mass;
    let index = 0;
    for (const position of clear) addAlong(cells, position, each * (weights[index++] ?? 0));
  }

  /** Weighs each position by the room it leaves to so many ships, which may be a fraction. */
  #makeWay(rooms: Float64Array, ships: number): void {
    const weights = this.#weights;
    const { length } = this.kind.clear;
    for (let left = ships; left > TINY; left--) {
      const part = Math.min(left, 1);
      for (let i = 0; i < length; i++) {
        weights[i] = (weights[i] ?? 0) * (1 - part + part * (rooms[i] ?? 0));
      }
    }
  }
}
