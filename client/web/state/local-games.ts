/** The little that every page knows of the games that run on this device. The rest is in `local/`. */
import type { View } from "../../sdk/index.ts";
import { openRecords } from "./storage.ts";

export interface LocalView extends View {
  /** An earlier game of its chain of rematches; null if that is no longer stored. */
  readEarlier: (code: string) => View | null;
}

/** Starts the name of each game's record. */
export const LOCAL_PREFIX = "local.";

/** In place of a code, for the page that starts a game against the computer. */
export const NEW_GAME = "new";

/** One for the page, which so keeps the games that cannot be stored. */
export const localRecords = openRecords(() => localStorage);

export function isLocal(view: View): view is LocalView {
  return "readEarlier" in view;
}

export function localPath(code: string): string {
  return `/local/${code}`;
}

export function hasLocalGames(): boolean {
  return localRecords.names().some((name) => name.startsWith(LOCAL_PREFIX));
}
