/** Which pages may connect. CORS does not cover WebSocket, so the server has to ask itself. */
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { Logger } from "pino";
import type { Settings } from "../ops/settings.ts";

const LOG_INTERVAL_MS = 60_000;
const LOGGED_CHARACTERS = 200;

/** The origins that the operator has named; `*` allows all. */
export function namedOrigins({ publicUrl, allowedOrigins }: Settings): string[] {
  return publicUrl === undefined ? allowedOrigins : [publicUrl, ...allowedOrigins];
}

export function isNamed(origin: string, named: string[]): boolean {
  return named.includes("*") || named.includes(origin);
}

export function isAllowedOrigin({ headers, url = "" }: IncomingMessage, named: string[]): boolean {
  // `j` asks engine.io for JSONP, which any page can load as a script, with no origin sent.
  if (URL.parse(url, "http://host")?.searchParams.has("j") ?? true) return false;
  const { origin } = headers;
  // Only browsers send an origin, and only they need protecting from other people's pages.
  return origin === undefined || isNamed(origin, named) || isOwnPage(origin, headers);
}

/**
 * Whether a sign-in's cookie counts: the request comes from this server's own page, the address
 * bar, or no browser. Over plain HTTP another site's image also passes, but cannot read or write.
 */
export function isOwnRequest({ headers }: IncomingMessage, { publicUrl }: Settings): boolean {
  const { origin, "sec-fetch-site": site } = headers;
  if (site !== undefined) return site === "same-origin" || site === "none";
  return origin === undefined || origin === publicUrl || isOwnPage(origin, headers);
}

function isOwnPage(origin: string, headers: IncomingHttpHeaders): boolean {
  if (headers["sec-fetch-site"] === "same-origin") return true;
  const page = URL.parse(origin);
  if (!page) return false;
  return ownHosts(headers).some(
    (host) => URL.parse(`${page.protocol}//${host}`)?.host === page.host,
  );
}

/** A refused page falls back to long polling or fails, and only this log can tell the operator why. */
export function refusedOriginLogger(logger: Logger): (request: IncomingMessage) => void {
  let loggedAt = -Infinity;
  return ({ headers }) => {
    if (headers.origin === undefined || performance.now() - loggedAt < LOG_INTERVAL_MS) return;
    loggedAt = performance.now();
    const origin = headers.origin.slice(0, LOGGED_CHARACTERS);
    const host = headers.host?.slice(0, LOGGED_CHARACTERS);
    logger.warn(
      { origin, host },
      "A page was refused, because its origin is not the host that it asked for. If it is this " +
        "server's page, set --public-url, or have the proxy pass on Host with its port " +
        "($http_host in nginx). If it is another site's, --allowed-origins lets it in.",
    );
  };
}

/** A page cannot set these headers, so for this purpose they hold even from an unknown proxy. */
function ownHosts(headers: IncomingHttpHeaders): string[] {
  const forwarded = /\bhost="?([^";,]+)/i.exec(headers.forwarded ?? "")?.[1];
  const hosts = [headers.host, headers["x-forwarded-host"], forwarded].flat();
  const named = hosts.flatMap(itemsOf);
  // Without that header a missing port is the default one: another port is another site.
  const [port] = itemsOf(headers["x-forwarded-port"]?.toString());
  return port ? [...named, ...named.map((host) => `${host}:${port}`)] : named;
}

function itemsOf(list: string | undefined): string[] {
  return list?.split(",").map((item) => item.trim()) ?? [];
}
