/** Compares what a server sent with the expected game. A message may have any shape. */
import { isDeepStrictEqual } from "node:util";
import { shipAt } from "../../../shared/game/board.ts";
import { opponentOf, SEATS, type Seat } from "../../../shared/game/seat.ts";
import { lengthsOf, type Ship } from "../../../shared/game/ship.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import { shotsBetween } from "../../../shared/room/packed-shot.ts";
import { fleetOf, occupantOf } from "../../../shared/room/state.ts";
import type { ExpectedGame, Turn } from "./expected-game.ts";

export function isExpectedEvent(
  expected: Pick<ExpectedGame, "state" | "fleets">,
  viewer: Seat | null,
  fact: Fact,
  name: string,
  event: Record<string, unknown>,
): boolean {
  if (name !== fact.type) return false;
  switch (fact.type) {
    case "miss":
    case "hit":
    case "sunk": {
      if (!has(event, fact, ["seat", "row", "col", "auto", "turn", "shotsDue"])) return false;
      if (fact.type !== "sunk") return event.ship === undefined;
      const ship = shipAt(fleetOf(expected.state, opponentOf(fact.seat)).board, fact);
      return ship !== null && isShip(event.ship, ship);
    }
    case "placed":
      return (
        event.seat === fact.seat &&
        isDeepStrictEqual(event.lengths, lengthsOf(fact.ships)) &&
        isFleet(event.ships, viewer === fact.seat ? fact.ships : null)
      );
    case "chat":
      return has(event, fact, ["seat", "text"]);
    case "turn":
      return has(event, fact, ["turn", "shotsDue"]);
    case "ended":
      return (
        has(event, fact, ["winner", "reason"]) &&
        SEATS.every((seat) =>
          isFleet(fieldOf(fieldOf(event.fleets, seat), "ships"), expected.fleets[seat]),
        )
      );
    default:
      return "seat" in fact && event.seat === fact.seat;
  }
}

/**
 * Whether a view shows the game as it stood at `seq`, with the shots after `since`, and no ship that
 * the viewer may not see.
 */
export function isExpectedView(
  expected: ExpectedGame,
  viewer: Seat | null,
  { since, seq }: { since: number; seq: number },
  view: unknown,
): boolean {
  const last = expected.facts.findLast(({ type }, at) => at < seq && type !== "chat");
  if (!last || fieldOf(view, "you") !== viewer) return false;
  const isOver = last.type === "ended";
  const phase = isOver ? "ended" : "turn" in last ? "firing" : "placing";
  if (fieldOf(view, "phase") !== phase) return false;
  if ("turn" in last && !has(view, last, ["turn", "shotsDue"])) return false;
  if (isOver && !has(view, last, ["winner", "reason"])) return false;
  return SEATS.every((seat) => {
    const shown = fieldOf(fieldOf(view, "seats"), seat);
    const shots = shotsBetween(occupantOf(expected.state, seat).shots, since + 1, seq);
    const placedAt = expected.facts.findIndex(
      (fact) => fact.type === "placed" && fact.seat === seat,
    );
    const isVisible = isOver || (seat === viewer && placedAt < seq);
    return (
      isList(fieldOf(shown, "shots") ?? [], shots, (got, shot) =>
        has(got, shot, ["seq", "row", "col", "result"]),
      ) && isFleet(fieldOf(shown, "ships"), isVisible ? expected.fleets[seat] : null)
    );
  });
}

export function isExpectedReply({ state }: ExpectedGame, { shots }: Turn, reply: unknown): boolean {
  return (
    fieldOf(reply, "seq") === state.seq &&
    isList(fieldOf(reply, "results"), shots, (result, shot) => result === shot.type)
  );
}

export function fieldOf(whole: unknown, key: string | number): unknown {
  return (whole as Record<string | number, unknown> | null | undefined)?.[key];
}

function has<T>(got: unknown, expected: T, keys: (keyof T & string)[]): boolean {
  return keys.every((key) => fieldOf(got, key) === expected[key]);
}

function isList<T>(got: unknown, items: T[], isSame: (got: unknown, item: T) => boolean): boolean {
  if (!Array.isArray(got) || got.length !== items.length) return false;
  return items.every((item, index) => isSame(got[index], item));
}

function isShip(got: unknown, ship: Ship): boolean {
  return has(got, ship, ["row", "col", "direction", "length"]);
}

export function isFleet(got: unknown, ships: Ship[] | null): boolean {
  if (!ships) return got === null || got === undefined;
  if (!Array.isArray(got) || got.length !== ships.length) return false;
  return ships.every((ship) => got.some((other) => isShip(other, ship)));
}
