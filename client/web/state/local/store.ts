/** Keeps local games in the browser's storage: one record each, with a format and a checksum. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { RoomState } from "../../../../shared/room/state.ts";
import { LOCAL_PREFIX } from "../local-games.ts";
import type { Records } from "../storage.ts";
import { isOver, summarize, type Summary } from "../summary.ts";
import { listLocalGames } from "./listing.ts";
import { replay, type GameLog } from "./log.ts";
import { seatAgainstComputer, viewFor } from "./views.ts";

export const MAX_LOCAL_GAMES = 20;

const FORMAT = 1;

export interface Loaded {
  log: GameLog;
  state: RoomState;
  checksum: string;
}

export type Unreadable = "missing" | "damaged" | "newer";

export function loadGame(records: Records, code: string): Loaded | Unreadable {
  const name = LOCAL_PREFIX + code;
  if (!records.names().includes(name)) return "missing";
  const { format, checksum, log } = records.read(name);
  if (isNewer(format)) return "newer";
  if (log === undefined || checksum !== checksumOf(log)) return "damaged";
  try {
    return { log: log as GameLog, state: replay(log as GameLog), checksum };
  } catch {
    return "damaged";
  }
}

/** It changes with the game, so it shows whether another tab has played. */
export function storedChecksum(records: Records, code: string): unknown {
  return records.read(LOCAL_PREFIX + code).checksum;
}

/** In a full storage, ended games make way. If that is not enough, the game lasts as long as the page. */
export function saveGame(
  records: Records,
  log: GameLog,
  state: RoomState,
): { checksum: string; isSaved: boolean } {
  const name = LOCAL_PREFIX + log.code;
  const checksum = checksumOf(log);
  if (isNewer(records.read(name).format)) return { checksum, isSaved: false };
  const isForTwo = seatAgainstComputer(state) === null;
  const summary = summaryOf(state);
  records.write(name, { format: FORMAT, savedAt: Date.now(), isForTwo, summary, checksum, log });
  if (!records.isUnsaved(name)) return { checksum, isSaved: true };

  for (const { room, game } of listLocalGames(records).reverse()) {
    const other = LOCAL_PREFIX + room;
    const isNeeded = other === name || room === state.previous || !isOver(game);
    if (isNeeded || records.isUnsaved(other)) continue;
    records.remove(other);
    records.write(name, {});
    if (!records.isUnsaved(name)) break;
  }
  return { checksum, isSaved: !records.isUnsaved(name) };
}

/** Makes way for a new game: damaged ones go first, then ended ones, each by their age. */
export function dropOldGames(records: Records, previous: string | null): void {
  const games = listLocalGames(records);
  const wanted = [
    // A hunt's second round is scored against its first.
    ...games.filter(({ room }) => room === previous),
    ...games.filter(({ game }) => !isOver(game)),
    ...games.filter(({ game }) => isOver(game)),
  ].map(({ room }) => LOCAL_PREFIX + room);
  const stored = records.names().filter((name) => name.startsWith(LOCAL_PREFIX));
  const byWorth = [...new Set([...wanted, ...stored])];
  for (const name of byWorth.slice(MAX_LOCAL_GAMES - 1)) records.remove(name);
}

/** No clock runs in a game that is not open, and a game for two waits for nobody in particular. */
function summaryOf(state: RoomState): Summary {
  const you = seatAgainstComputer(state);
  const summary = summarize({ ...viewFor(state, null), deadline: null }, you ?? 0);
  return you === null && !isOver(summary) ? { ...summary, standing: "waiting" } : summary;
}

function isNewer(format: unknown): boolean {
  return typeof format === "number" && format > FORMAT;
}

function checksumOf(log: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(log))));
}
