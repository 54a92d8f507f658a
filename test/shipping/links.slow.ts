/** Slow, stuck and unread connections and a hung node, in real time. Each test prints its figure. */
import { once } from "node:events";
import { connect as connectTcp } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { httpApi } from "../../client/sdk/http.ts";
import { newClient, untilStatus } from "../client/sdk/clients.ts";
import { AppDriver } from "../e2e/app-driver.ts";
import { launchBrowser, openPage } from "../support/browser.ts";
import { startLargeGame } from "../support/large-game.ts";
import { startNode } from "../support/node-process.ts";
import { connectPeer } from "../support/peer.ts";
import { startSlowLink } from "../support/slow-link.ts";
import { startNginx, startNodes } from "./stack.ts";

const TRANSPORTS = ["websocket", "polling"];
const loadToken = "a token for building large games";

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

async function startOneNode(args = []) {
  const node = await startNode({ redis: "memory", args: ["--load-token", loadToken, ...args] });
  onTestFinished(async () => void (await node.stop()));
  return node;
}

/** Prints how long `run` takes, and fails past `limit` seconds. */
async function within(limit, label, run) {
  const startedAt = performance.now();
  const late = sleep(limit * 1000, "late", { ref: false });
  const outcome = await Promise.race([run(), late]);
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  console.log(`${label}: ${outcome === "late" ? "over " : ""}${seconds} s`);
  expect(outcome).not.toBe("late");
}

async function openBrowser(baseURL, transport) {
  const { page, close } = await openPage(browser, { baseURL });
  onTestFinished(close);
  // As behind a proxy that refuses WebSockets.
  if (transport === "polling") {
    await page.addInitScript(`WebSocket = class extends WebSocket {
      constructor(url) { super(url.replace("/socket.io/", "/refused/")); }
    }`);
  }
  return new AppDriver(page, "Ann");
}

describe.each([
  [125, 20],
  [8, 60],
])("a game of 19,500 shots at %i KB/s", (rate, limit) => {
  async function start() {
    const node = await startOneNode();
    const game = await startLargeGame(node.url, 19_500, { auth: { loadToken } });
    await game.players[0].must("chat", { room: game.room, text: "Still here" });
    const link = await startSlowLink(node.port, { roundTripMs: 100, bytesPerSecond: rate * 1000 });
    return { ...game, link };
  }

  test.each(TRANSPORTS)("loads in the SDK over %s, on one connection", async (transport) => {
    const { link, room } = await start();
    const client = newClient(link.url, { transports: [transport] });
    await within(limit, `SDK, ${transport}, ${rate} KB/s`, async () => {
      const { view } = await client.watch(room);
      console.log(`${JSON.stringify(view).length} bytes came as ${link.bytesDown}`);
    });
    expect(client.statuses).toEqual(["online"]);
  });

  test("loads in the SDK over HTTP", async () => {
    const { link, room } = await start();
    await within(limit, `SDK, HTTP, ${rate} KB/s`, async () => {
      expect(await httpApi(link.url).view(room)).toMatchObject({ ok: true });
      console.log(`It came as ${link.bytesDown} bytes`);
    });
  });

  test.each(TRANSPORTS)("shows in Chromium over %s, with an empty cache", async (transport) => {
    const { link, room } = await start();
    const { page } = await openBrowser(link.url, transport);
    await within(limit, `Chromium, ${transport}, ${rate} KB/s`, async () => {
      await page.goto(`/r/${room}/watch`, { waitUntil: "commit" });
      await page.getByText("Still here").first().waitFor({ state: "attached", timeout: 0 });
    });
    console.log(`The page and the game came as ${link.bytesDown} bytes`);
  });
});

describe.each(TRANSPORTS)("a stuck connection over %s", (transport) => {
  test.each([
    ["with a command", 10],
    ["while waiting", 15],
  ])("is replaced by the SDK %s", async (when, limit) => {
    const link = await startSlowLink((await startOneNode()).port);
    const client = newClient(link.url, { transports: [transport] });
    const room = await client.create();
    // Until the next poll has left, there is no connection to get stuck.
    await sleep(1000);
    link.strand();
    await within(limit, `Stuck SDK, ${transport}, ${when}`, () =>
      when === "with a command" ? room.chat("Hello") : untilStatus(client, "online"),
    );
    expect(client.statuses).toEqual(["online", "offline", "online"]);
  });

  // Until the node closes them, the connections that loaded the page are stuck too.
  test.each([
    ["just opened", 0, transport === "polling" ? 20 : 15],
    ["open for 70 s", 70_000, 15],
  ])("is replaced by Chromium in a page %s", async (when, waitMs, limit) => {
    const node = await startOneNode();
    const link = await startSlowLink(node.port);
    const host = await connectPeer(node.url);
    const { room } = (await host.must("create", {})).view;
    await (await connectPeer(node.url)).must("join", { room });
    await host.must("chat", { room, text: "Before" });
    const { page } = await openBrowser(link.url, transport);
    const shows = (text) => page.getByText(text).first().waitFor({ state: "attached", timeout: 0 });
    await page.goto(`/r/${room}/watch`);
    await shows("Before");
    await sleep(waitMs);
    link.strand();
    await host.must("chat", { room, text: "Afterwards" });
    await within(limit, `Stuck Chromium, ${transport}, ${when}`, () => shows("Afterwards"));
  });
});

test.each([0, 1])(
  "when node %i hangs behind nginx, everyone is back within 15 s",
  async (index) => {
    const stack = await startNodes();
    onTestFinished(async () => void (await stack.stop()));
    const { url } = await startNginx(stack.nodes, "http.conf");
    const players = [];
    for (let count = 0; count < 40; count++) {
      const client = newClient(url, { transports: [TRANSPORTS[count < 32 ? 0 : 1]] });
      // Pairs, so that each node has players of both kinds.
      players.push({ client, room: await client.create(), isActive: count % 4 < 2 });
    }
    const guest = await connectPeer(stack.nodes[1 - index].url);
    await stack.nodes[index].kill("SIGSTOP");
    await within(15, `Hung node ${index}, the last of 40 players`, () =>
      Promise.all(
        players.map(async ({ room, isActive }) => {
          await guest.must("join", { room: room.code });
          if (isActive) await room.chat("Hello");
          await room.until(({ seats }) => seats[1]?.online);
        }),
      ),
    );
    const moved = players.filter(({ client }) => client.statuses.includes("offline"));
    expect(moved.length).toBeGreaterThanOrEqual(16);
    // They stay, although nginx tries the hung node again every few seconds.
    for (const { client } of players) client.statuses.length = 0;
    for (let round = 0; round < 5; round++) {
      await Promise.all([sleep(2000), ...players.map(({ room }) => room.chat("Again"))]);
    }
    expect(players.flatMap(({ client }) => client.statuses)).toEqual([]);
  },
);

test("a stranger gets into a node that one address has filled with handshakes", async () => {
  const { url } = await startOneNode(["--max-connections", "200", "--trust-proxy", "1"]);
  const headers = { "x-forwarded-for": "10.0.0.1" };
  for (let count = 0; count < 300; count++) {
    await (await fetch(`${url}/socket.io/?EIO=4&transport=polling`, { headers })).text();
  }
  await within(2, "The stranger's first room", () => newClient(url).create());
});

test("replies that are never read are dropped within about a minute", async () => {
  const node = await startOneNode(["--rate-limits", "off"]);
  const { room } = await startLargeGame(node.url, 19_500);
  const socket = connectTcp(node.port, "127.0.0.1").pause();
  onTestFinished(() => void socket.destroy());
  // More than the system's own buffers take.
  socket.write(`GET /api/rooms/${room} HTTP/1.1\r\nHost: a\r\n\r\n`.repeat(16));
  await sleep(65_000);
  let bytes = 0;
  socket.on("data", (chunk) => (bytes += chunk.length)).resume();
  await within(5, "The rest of what the system held", () => once(socket, "close"));
  expect(bytes).toBeLessThan(15_000_000);
});
