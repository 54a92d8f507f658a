/** The app's addresses, read and written. */
import { readRoomCode } from "../../../shared/protocol/room-code.ts";

export type Route = { page: "home" | "unknown" } | { page: "room" | "watch"; code: string };

export function readRoute(path: string): Route {
  if (path === "/") return { page: "home" };
  const [, typed = "", watch] = /^\/r\/([^/]+)(\/watch)?\/?$/.exec(path) ?? [];
  const code = readRoomCode(typed.replaceAll("%20", ""));
  return code ? { page: watch ? "watch" : "room", code } : { page: "unknown" };
}

export function roomPath(code: string): string {
  return `/r/${code}`;
}

export function watchPath(code: string): string {
  return `/r/${code}/watch`;
}

/** The private link. Browsers send no fragment to a server, so the secret stays out of its logs. */
export function seatPath(code: string, secret: string): string {
  return `${roomPath(code)}#seat=${secret}`;
}

/** The secret in a link's fragment, which may have been cut short; null if it has none. */
export function secretInLink(link: string): string | null {
  return /#seat=([\w-]*)/.exec(link)?.[1] ?? null;
}

/** Where a typed code or a pasted link leads; null if it is neither. */
export function pathOfEntry(entry: string): string | null {
  const text = entry.trim();
  const route = readRoute(/\/r\/[^?#]+/.exec(text)?.[0] ?? roomPath(text));
  if (!("code" in route)) return null;
  if (route.page === "watch") return watchPath(route.code);
  const secret = secretInLink(text);
  return secret === null ? roomPath(route.code) : seatPath(route.code, secret);
}
