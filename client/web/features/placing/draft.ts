/** Keeps the fleet being edited across a reload, and after its tab is closed. */
import { checkFleet, type FleetRules } from "../../../../shared/game/fleet.ts";
import type { Seat } from "../../../../shared/game/seat.ts";
import { DIRECTIONS, type Ship } from "../../../../shared/game/ship.ts";
import { fieldsOf, type Records } from "../../state/storage.ts";

export interface Draft {
  /** Null unless a fleet is stored that is legal under the rules. */
  read(rules: FleetRules): Ship[] | null;
  /** Whether the stored fleet is the player's own work, and not the one that was dealt. */
  isArranged(): boolean;
  write(ships: readonly Ship[], isArranged?: boolean): void;
  drop(): void;
}

/** The draft that was changed longest ago makes way for a new one. */
export const MAX_DRAFTS = 20;

const PREFIX = "fleet.";

export function openDraft(records: Records, room: string, seat: Seat | null): Draft {
  const name = `${PREFIX}${room}.${seat}`;

  function makeRoom(): void {
    const others = records.names().filter((each) => each.startsWith(PREFIX) && each !== name);
    if (others.length < MAX_DRAFTS) return;
    const latestFirst = others
      .map((each) => ({ each, savedAt: Number(records.read(each).savedAt) || 0 }))
      .sort((a, b) => b.savedAt - a.savedAt);
    for (const { each } of latestFirst.slice(MAX_DRAFTS - 1)) records.remove(each);
  }

  return {
    read(rules) {
      const { ships } = records.read(name);
      const checked = Array.isArray(ships) && ships.every(isShip) && checkFleet(ships, rules);
      return checked && checked.ok ? checked.value : null;
    },
    isArranged: () => records.read(name).isArranged === true,
    write(ships, isArranged = true) {
      makeRoom();
      records.write(name, { ships, isArranged, savedAt: Date.now() });
    },
    drop: () => records.remove(name),
  };
}

function isShip(value: unknown): value is Ship {
  const { row, col, direction, length } = fieldsOf(value);
  return [row, col, length].every(Number.isInteger) && DIRECTIONS.some((one) => one === direction);
}
