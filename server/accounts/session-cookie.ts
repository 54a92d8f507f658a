/** The cookie that holds a browser's sign-in. */
import type { IncomingMessage } from "node:http";
import { parse } from "cookie";
import { isOwnRequest } from "../limits/origins.ts";
import type { Settings } from "../ops/settings.ts";

export const SESSION_COOKIE = "battleship_session";

/** A cookie counts only from the server's own origin, whatever other origins may connect. */
export function readOwnCookie(
  request: IncomingMessage,
  settings: Settings,
  name: string,
): string | undefined {
  const { cookie } = request.headers;
  return cookie !== undefined && isOwnRequest(request, settings) ? parse(cookie)[name] : undefined;
}
