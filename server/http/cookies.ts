/** Sets the server's cookies. No script can read them, and no other site's request changes anything by them. */
import type { CookieOptions, Request, Response } from "express";
import { accept, type Result } from "../../shared/core/result.ts";
import { SESSION_COOKIE } from "../accounts/session-cookie.ts";
import type { Metrics, SignInMethod } from "../ops/metrics.ts";

interface Exchange {
  request: Request;
  response: Response;
}

/** The longest that browsers keep one. */
const MAX_AGE_MS = 400 * 24 * 3600_000;

/** An empty value deletes the cookie. */
export function setCookie(
  { request, response }: Exchange,
  { name, path }: { name: string; path: string },
  value: string,
): void {
  // Friends on one Wi-Fi play over plain HTTP, where a browser would drop a secure cookie.
  const secure = (request.get("origin") ?? request.get("x-forwarded-proto") ?? "").startsWith(
    "https",
  );
  const options: CookieOptions = { httpOnly: true, sameSite: "lax", secure, path };
  if (value === "") response.clearCookie(name, options);
  else response.cookie(name, value, { ...options, maxAge: MAX_AGE_MS });
}

export function setSessionCookie(exchange: Exchange, session: string): void {
  setCookie(exchange, { name: SESSION_COOKIE, path: "/" }, session);
}

/** Moves a new session from an operation's result into the cookie, and counts the attempt. */
export function withSessionCookie(
  exchange: Exchange & { services: { metrics: Metrics } },
  method: SignInMethod,
  result: Result<{ session: string }>,
): Result<object> {
  exchange.services.metrics.signedIn(method, result.ok);
  if (!result.ok) return result;
  const { session, ...reply } = result.value;
  setSessionCookie(exchange, session);
  return accept(reply);
}
