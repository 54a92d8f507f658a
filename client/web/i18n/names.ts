/** What players, ships and rooms are called. */
import type { Seat } from "../../../shared/game/seat.ts";
import type { ShipName } from "../../../shared/game/ship.ts";
import type { BotLevel, View } from "../../../shared/protocol/view.ts";
import { playerIn, type Player, type Seating } from "../../../shared/summary/players.ts";
import { isolate, t } from "./format.ts";

export function playerName(player: Player): string {
  switch (player.kind) {
    case "named": {
      const { number } = player;
      const name = number
        ? t("player.numbered", { name: isolate(player.name), number })
        : player.name;
      if (player.guest) return t("player.guestNamed", { name: isolate(name) });
      return player.account === "bot" ? t("player.botNamed", { name: isolate(name) }) : name;
    }
    case "computer":
      return t("player.computer", player);
    case "unnamed":
      return t("player.unnamed", player);
  }
}

/** For a name that stands alone, in a `<bdi>`. */
export function nameOf(room: Seating, seat: Seat): string {
  return playerName(playerIn(room, seat));
}

/** For a name inside a message. */
export function isolatedName(room: Seating, seat: Seat): string {
  return isolate(nameOf(room, seat));
}

/** The arguments of a message that has one form for the viewer and one for anyone else. */
export function subjectOf(view: View, seat: Seat): { you: boolean; name: string } {
  return { you: seat === view.you, name: isolatedName(view, seat) };
}

export function levelName(level: BotLevel): string {
  return t("player.level", { level });
}

/** The arguments of a message that selects on a ship. ICU allows no hyphen in a selector. */
export function shipValues(
  name: ShipName | null,
  length: number,
): { ship: string; length: number } {
  return { ship: name?.replace("-", "_") ?? "other", length };
}

/** In two halves, as it would be read aloud. */
export function spellCode(code: string): string {
  return `${code.slice(0, 4)} ${code.slice(4)}`;
}
