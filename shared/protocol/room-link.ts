/** A room's links: how they are written, and read from an address. */
import { readRoomCode } from "./room-code.ts";

export interface RoomPath {
  code: string;
  isForSpectators: boolean;
}

export function roomPath(code: string): string {
  return `/r/${code}`;
}

export function watchPath(code: string): string {
  return `/r/${code}/watch`;
}

/** The one page that another site may frame. */
export function embedPath(code: string): string {
  return `/r/${code}/embed`;
}

/** The private link. Browsers send no fragment to a server, so the secret stays out of its logs. */
export function seatPath(code: string, secret: string): string {
  return `${roomPath(code)}#seat=${secret}`;
}

/** Reads a URL's path, with no query or fragment; null if it is not a room's. */
export function readRoomPath(path: string): RoomPath | null {
  const [, typed = "", watch] = /^\/r\/([^/]+)(\/watch)?\/?$/.exec(path) ?? [];
  const code = readRoomCode(typed.replaceAll("%20", ""));
  return code === null ? null : { code, isForSpectators: watch !== undefined };
}

/** The secret in a link's fragment, which may have been cut short; null if it has none. */
export function secretInLink(link: string): string | null {
  return /#seat=([\w-]*)/.exec(link)?.[1] ?? null;
}
