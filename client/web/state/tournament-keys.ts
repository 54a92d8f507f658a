/**
 * The secret under which this browser hosts, enters or follows each tournament. All its tabs use
 * the same one, so that a browser is one entrant.
 */
import { signal } from "@preact/signals";
import { openRecords } from "./storage.ts";

export interface TournamentKey {
  code: string;
  /** `AS_ACCOUNT` for the account. */
  secret: string;
  savedAt: number;
  title?: string;
  /** Null for a tournament that was only looked at. */
  role?: "host" | "entrant" | null;
  /** It may yet give this browser a game. */
  isAwaited?: boolean;
  isOver?: boolean;
  /** The latest game that any tab was taken to. */
  takenTo?: string;
}

export const keyRecords = openRecords(() => localStorage);

/** The latest first. Whoever changes a record calls `rereadKeys`. */
export const tournamentKeys = signal(readKeys());

export function rereadKeys(): TournamentKey[] {
  return (tournamentKeys.value = readKeys());
}

function readKeys(): TournamentKey[] {
  return keyRecords
    .names()
    .filter((name) => name.startsWith("tournament."))
    .map((name): Partial<TournamentKey> => keyRecords.read(name))
    .filter((key): key is TournamentKey =>
      [key.code, key.secret].every((is) => typeof is === "string"),
    )
    .sort((a, b) => b.savedAt - a.savedAt);
}
