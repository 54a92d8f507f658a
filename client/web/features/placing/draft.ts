/** Keeps the fleet being edited across a reload. */
import { checkFleet, type FleetRules } from "../../../../shared/game/fleet.ts";
import type { Seat } from "../../../../shared/game/seat.ts";
import { DIRECTIONS, type Ship } from "../../../../shared/game/ship.ts";
import { fieldsOf, type Records } from "../../state/storage.ts";

export interface Draft {
  /** Null unless a fleet is stored that is legal under the rules. */
  read(rules: FleetRules): Ship[] | null;
  write(ships: readonly Ship[]): void;
  drop(): void;
}

export function openDraft(records: Records, room: string, seat: Seat | null): Draft {
  const name = `fleet.${room}.${seat}`;
  return {
    read(rules) {
      const { ships } = records.read(name);
      const checked = Array.isArray(ships) && ships.every(isShip) && checkFleet(ships, rules);
      return checked && checked.ok ? checked.value : null;
    },
    write: (ships) => records.write(name, { ships }),
    drop: () => records.remove(name),
  };
}

function isShip(value: unknown): value is Ship {
  const { row, col, direction, length } = fieldsOf(value);
  return [row, col, length].every(Number.isInteger) && DIRECTIONS.some((one) => one === direction);
}
