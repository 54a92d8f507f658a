/** Takes the names and the chat out of a log and puts them back, so that they can be kept apart. */
import { bySeat } from "../../../shared/game/seat.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import { ERASED_PLAYER } from "../../../shared/room/player-id.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import { readEntry, writeEntry } from "./entry.ts";

/** All that a log says of the person in a seat. */
export interface Holder {
  player: string;
  name: string | null;
  chat: string[];
}

export const NOBODY: Holder = { player: ERASED_PLAYER, name: null, chat: [] };

/** Finds the few entries with a joining, a reseating, an unseating or chat, without parsing all. */
const PERSONAL_FACT = /\["[joucb]",/;

/** What the archive stores of a holder, besides the id. */
export function writePersonal({ name, chat }: Holder): string {
  return JSON.stringify({ name, chat });
}

export function readHolder({ player, personal }: { player: string; personal: string }): Holder {
  return { player, ...(JSON.parse(personal) as Omit<Holder, "player">) };
}

export function holdersOf({ seats, chat }: RoomState): [Holder, Holder] {
  return bySeat((seat) => {
    const { player, name } = seats[seat] ?? NOBODY;
    return {
      player,
      name,
      chat: chat.filter((line) => line.seat === seat).map(({ text }) => text),
    };
  });
}

/**
 * The log as if these had held the seats from the start. A line that they lack is empty, and
 * nothing is left of a guest who was unseated. Every event keeps its number.
 */
export function withHolders(entries: string[], holders: readonly [Holder, Holder]): string[] {
  const personal = entries.map((text) => (PERSONAL_FACT.test(text) ? readEntry(text) : null));
  const facts = personal.flatMap((entry) => entry?.facts ?? []);
  const predecessors = bySeat((seat) => {
    return facts.filter((fact) => fact.type === "unseated" && fact.seat === seat).length;
  });
  const lines = bySeat((seat) => [...holders[seat].chat]);

  function rewrite(fact: Fact): Fact {
    if (fact.type === "unseated") predecessors[fact.seat]--;
    if (fact.type === "chat") {
      return { ...fact, text: predecessors[fact.seat] > 0 ? "" : (lines[fact.seat].shift() ?? "") };
    }
    if (fact.type !== "joined" && fact.type !== "reseated") return fact;
    const { player, name } = predecessors[fact.seat] > 0 ? NOBODY : holders[fact.seat];
    return { ...fact, player, name };
  }

  return entries.map((text, index) => {
    const entry = personal[index];
    return entry ? writeEntry({ ...entry, facts: entry.facts.map(rewrite) }) : text;
  });
}
