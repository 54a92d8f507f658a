/** Which requests the worker answers, and from where. No answer is ever stored. */
import { isPagePath } from "../../../../shared/protocol/pages.ts";
import type { Build } from "./build.ts";
import { APP_HTML, findCached, isHashed } from "./precache.ts";

/** A server that has not answered by then counts as gone. */
const NETWORK_TIMEOUT_MS = 4000;

/** Null leaves the request to the browser, as if there were no worker. */
export function respond(request: Request, build: Build): Promise<Response> | null {
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return null;
  if (request.mode === "navigate") {
    return isPagePath(pathname) ? networkFirst(request, findCached(APP_HTML, build)) : null;
  }
  if (isHashed(pathname)) return findCached(pathname).then((cached) => cached ?? fetch(request));
  return build.files.includes(pathname) ? networkFirst(request, findCached(pathname, build)) : null;
}

async function networkFirst(
  request: Request,
  fallback: Promise<Response | undefined>,
): Promise<Response> {
  const fresh = fetch(request);
  const answer = await new Promise<Response | null>((resolve) => {
    fresh.then(resolve, () => resolve(null));
    setTimeout(resolve, NETWORK_TIMEOUT_MS, null);
  });
  return answer && answer.status < 500 ? answer : ((await fallback) ?? fresh);
}
