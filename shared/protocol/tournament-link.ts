/** A tournament's links: how they are written and read. */
import { readRoomCode } from "./room-code.ts";

export interface TournamentLink {
  code: string;
  /** The key that moves hosting to whoever opens the link. */
  hostKey: string | null;
}

const LINK = /\/t\/([a-z\d-]+)[^\s#]*(?:#host=([\w-]+))?/i;

/** Browsers send no fragment to a server, so a host's key stays out of its logs. */
export function tournamentPath(code: string, hostKey: string | null = null): string {
  return hostKey === null ? `/t/${code}` : `/t/${code}#host=${hostKey}`;
}

/** Reads a link, whichever server it names, also amid other words. */
export function readTournamentLink(entry: string): TournamentLink | null {
  const [, typed = "", hostKey = null] = LINK.exec(entry) ?? [];
  const code = readRoomCode(typed);
  return code === null ? null : { code, hostKey };
}
