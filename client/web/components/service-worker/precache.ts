/** The worker's caches: one for each build and language. Nothing else writes to them. */
import { CACHE_PREFIX, cacheName, type Build } from "./build.ts";

/** The plain file, which has nothing of a room or a player in it. */
export const APP_HTML = "/index.html";

/** Browsers open six connections to a server, and a game may need some. */
const PARALLEL_DOWNLOADS = 3;

/** After a failure, the next call fetches only what is still missing. */
export async function precache(build: Build): Promise<void> {
  const cache = await caches.open(cacheName(build));
  if (await cache.match(APP_HTML, { ignoreVary: true })) return;
  const html = await downloadHtml(build);
  const queue = [...build.files];
  async function work(): Promise<void> {
    for (let path = queue.pop(); path; path = queue.pop()) {
      const known = isHashed(path) ? await findCached(path) : undefined;
      await cache.put(path, known ?? (await download(path)));
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
  // Last, so that a cache with the HTML is known to be whole.
  await cache.put(APP_HTML, html);
}

/** From this build's cache if it is given and has the file, and otherwise from any. */
export async function findCached(path: string, build?: Build): Promise<Response | undefined> {
  const match = (name?: string): Promise<Response | undefined> =>
    // Where storage is blocked or damaged, the network still serves.
    caches.match(path, { cacheName: name, ignoreVary: true }).catch(() => undefined);
  return (build && (await match(cacheName(build)))) ?? match();
}

/** Those of other builds and languages, unless an open tab still runs one. */
export async function deleteUnusedCaches(build: Build): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const inUse = [cacheName(build), ...held.map(({ name }) => name)];
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && !inUse.includes(name)) await caches.delete(name);
  }
}

/** Such a file's name changes with its content, so any copy of it is right. */
export function isHashed(path: string): boolean {
  return path.startsWith("/assets/");
}

async function downloadHtml({ id, scriptSuffix }: Build): Promise<Response> {
  const response = await download(APP_HTML);
  const html = await response.text();
  // During a rolling upgrade, another node may answer.
  if (!html.includes(id)) throw new Error(`${APP_HTML} is of another build.`);
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  // The start script must not wait for a language that is not cached, from a server that hangs.
  return new Response(html.replaceAll("*.js", scriptSuffix), { headers });
}

async function download(path: string): Promise<Response> {
  const response = await fetch(path, { priority: "low", redirect: "error" });
  // A proxy may send its error page with any status.
  const isHtml = response.headers.get("Content-Type")?.startsWith("text/html") ?? false;
  if (response.status !== 200 || isHtml !== (path === APP_HTML)) {
    throw new Error(`${path} could not be downloaded.`);
  }
  return response;
}
