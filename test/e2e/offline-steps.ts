/** A server that can go away or be replaced, and what a browser has cached of it. */
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { expect, onTestFinished } from "vitest";
import { PLAIN_HOST } from "../support/browser.ts";
import { REDUCED_MOTION, type AppDriver } from "./app-driver.ts";

/** What the browser logs when it cannot reach the server's own routes. */
export const SERVER_AWAY =
  /WebSocket|\/(api|socket\.io)\/|\/(build\.json|sw\.js)|fetching the script/;

const BAD_GATEWAY =
  "HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\nConnection: close\r\n\r\nBad gateway";

/** A node's port, or a way of being gone. */
type Upstream = number | "refusing" | "hanging" | "502";

/** A proxy on loopback, where browsers allow service workers. It is closed when the test ends. */
export async function startProxy(upstream: Upstream) {
  const sockets = new Set<Socket>();
  const track = (socket: Socket) => {
    sockets.add(socket);
    return socket.on("error", () => undefined);
  };
  const server = createServer((client) => {
    track(client);
    if (upstream === "refusing") client.resetAndDestroy();
    if (upstream === "502") client.once("data", () => client.end(BAD_GATEWAY));
    if (typeof upstream !== "number") return;
    const node = track(connect({ host: "127.0.0.1", port: upstream }));
    node.pipe(client);
    client.on("close", () => node.destroy());
    client.on("data", (data) => {
      const path = /^GET (\S+)/.exec(String(data))?.[1];
      if (path) proxy.paths.push(path);
      if (path && proxy.failing?.test(path)) client.end(BAD_GATEWAY);
      else node.write(data);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();

  const proxy = {
    url: `http://127.0.0.1:${port}`,
    plainUrl: `http://${PLAIN_HOST}:${port}`,
    /** Of the requests that arrived while there was a node. */
    paths: [] as string[],
    /** These paths are answered with 502. */
    failing: null as RegExp | null,
    /** Ends the present connections, as a restart does. */
    switchTo(next: Upstream) {
      upstream = next;
      for (const socket of sockets) socket.destroy();
      sockets.clear();
    },
  };
  onTestFinished(() => {
    server.close();
    proxy.switchTo("refusing");
  });
  return proxy;
}

/** The paths in each cache, by its name. */
export function cachesOf({ page }: AppDriver): Promise<Record<string, string[]>> {
  return page.evaluate(`(async () => {
    const all = {};
    for (const cacheName of await caches.keys()) {
      const keys = await (await caches.open(cacheName)).keys();
      all[cacheName] = keys.map(({ url }) => url.replace(location.origin, ""));
    }
    return all;
  })()`);
}

export function buildOf({ page }: AppDriver): Promise<string> {
  return page.locator("meta[name=build]").getAttribute("content");
}

/** Waits until the worker of a language serves the page, and has the whole of a build. */
export async function keptOffline(user: AppDriver, tag = "en", build?: string) {
  const cacheName = `battleship.${build ?? (await buildOf(user))}.${tag}`;
  const script = tag === "en" ? "/sw.js" : `/sw.${tag}.js`;
  const isKept = `(async () =>
    navigator.serviceWorker.controller?.scriptURL.endsWith("${script}") &&
    (await caches.match("/index.html", { cacheName: "${cacheName}", ignoreVary: true }))?.ok
  )()`;
  await expect.poll(() => user.page.evaluate(isKept)).toBe(true);
}

/** A user who has opened the home page once, and stayed until the app was cached. */
export async function visitOnce(env, options = {}) {
  env.allowConsoleError(SERVER_AWAY);
  const nodePort = Number(new URL(env.url).port);
  const proxy = await startProxy(nodePort);
  const user = await env.newUser("Ann", { ...REDUCED_MOTION, baseURL: proxy.url, ...options });
  await user.open("/");
  await keptOffline(user, options.locale);
  return { user, page: user.page, proxy, nodePort };
}
