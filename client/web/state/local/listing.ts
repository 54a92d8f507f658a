/** The games of this device, for Your games. It reads their summaries, and none of their logs. */
import { useEffect, useState } from "preact/hooks";
import type { OwnGame } from "../game-order.ts";
import { LOCAL_PREFIX, localRecords } from "../local-games.ts";
import type { Records } from "../storage.ts";
import { readSummary } from "../summary.ts";

/** The one that was played last comes first. */
export function listLocalGames(records: Records): OwnGame[] {
  return records
    .names()
    .filter((name) => name.startsWith(LOCAL_PREFIX))
    .map((name) => ({ room: name.slice(LOCAL_PREFIX.length), fields: records.read(name) }))
    .sort((a, b) => Number(b.fields.savedAt) - Number(a.fields.savedAt))
    .flatMap(({ room, fields }): OwnGame[] => {
      const game = readSummary(fields.summary);
      const local = fields.isForTwo === true ? "two-players" : "computer";
      return game ? [{ room, game, local }] : [];
    });
}

export function useLocalGames(): OwnGame[] {
  const [games, setGames] = useState(() => listLocalGames(localRecords));
  useEffect(() => {
    const reread = (): void => setGames(listLocalGames(localRecords));
    addEventListener("storage", reread);
    return () => removeEventListener("storage", reread);
  }, []);
  return games;
}
