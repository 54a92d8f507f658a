import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PartSender } from "../../../server/sockets/part-sender.ts";
import { newClient, ROOM, startScriptedServer, viewReply } from "../../client/sdk/clients.ts";
import { startLargeGame } from "../../support/large-game.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer } from "../../support/peer.ts";
import { startSlowLink } from "../../support/slow-link.ts";

const PARTS = { parts: "gzip" };

async function start(shots = 4000) {
  const node = await startLocalNode(undefined, { rateLimits: false });
  return { ...node, ...(await startLargeGame(node.url, shots)) };
}

function fakeTimeouts() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

describe.each(["websocket", "polling"])("over %s", (transport) => {
  const transports = [transport];

  test("the SDK gets a large view in a fraction of its size, and then what followed it", async () => {
    const { port, room, players } = await start();
    const link = await startSlowLink(port);
    const client = newClient(link.url, { transports });
    const others = [];
    client.onMessage((name) => others.push(name));
    const watching = client.watch(room);
    await players[0].next("presence", ({ spectators }) => spectators === 1);
    await players[0].must("chat", { room, text: "Späť 🚢" });
    const view = await (await watching).until(({ chat }) => chat.length === 1);

    const whole = await (await connectPeer(link.url)).must("preview", { room });
    expect(view).toEqual({ ...whole.view, now: view.now });
    expect(link.bytesDown / JSON.stringify(view).length).toBeLessThan(1.25);
    expect([client.statuses, others]).toEqual([["online"], []]);
    expect((await client.preview(room)).chat).toMatchObject([{ text: "Späť 🚢" }]);
  });

  test("each part waits to be asked for, and later events wait for the last", async () => {
    const { url, room, players } = await start();
    const peer = await connectPeer(url, { transports, auth: PARTS });
    void peer.send("watch", { room });
    await peer.next("part");
    await players[0].must("chat", { room, text: "later" });
    for (let count = 1; !peer.received.at(-1).last; count++) {
      expect(peer.received).toHaveLength(count);
      peer.socket.emit("part");
      await peer.next("part", undefined, count);
    }
    const parts = [...peer.received];
    expect(parts.length).toBeGreaterThan(1);
    const packet = gunzipSync(Buffer.from(parts.map(({ data }) => data).join(""), "base64"));
    expect(String(packet)).toMatch(/^30\[\{"ok":true,"view":.*\}\]$/);
    peer.socket.emit("part");
    await peer.next("chat", undefined, parts.length);
  });
});

test("small messages come whole, and a `part` out of turn does nothing", async () => {
  const peer = await connectPeer((await startLocalNode()).url, { auth: PARTS });
  peer.socket.emit("part");
  await peer.must("create", {});
  expect(peer.received.map(({ type }) => type)).not.toContain("part");
});

test("a client that asks for no more parts is closed after 30 s", async () => {
  const { url, room } = await start();
  const peer = await connectPeer(url, { auth: PARTS });
  fakeTimeouts();
  void peer.send("watch", { room });
  await peer.next("part");
  vi.advanceTimersByTime(30_000);
  await peer.closed;
});

test("a client that lets 4 MiB wait behind a part is closed", async () => {
  const output = { send: vi.fn(), terminate: vi.fn() };
  const sender = new PartSender(output);
  onTestFinished(() => sender.close());
  sender.send({ text: "x".repeat(100_000) });
  await expect.poll(() => output.send).toHaveBeenCalledOnce();
  const sendKib = async (count) => {
    for (let sent = 0; sent < count; sent++) sender.send({ text: "x".repeat(1024) });
  };
  await sendKib(4090);
  expect(output.terminate).not.toHaveBeenCalled();
  await sendKib(10);
  expect(output.terminate).toHaveBeenCalled();
  expect(output.send).toHaveBeenCalledOnce();
});

test("the SDK waits for as long as parts or earlier replies arrive, and 7 s beyond", async () => {
  const replies = [];
  const { url, server } = await startScriptedServer((_, __, reply) => replies.push(reply));
  const client = newClient(url, { giveUpAfterMs: 10_000 });
  await new Promise((resolve) => client.onStatus(resolve));
  const untilSent = async (count) => {
    while (replies.length < count) await new Promise(setImmediate);
  };
  fakeTimeouts();
  const [first] = [client.preview(ROOM), client.preview(ROOM).catch(() => null)];
  await untilSent(2);
  for (let count = 3; count < 8; count++) {
    vi.advanceTimersByTime(6000);
    server.emit("part", { data: "AAAA", last: false });
    await untilSent(count);
  }
  vi.advanceTimersByTime(6000);
  replies[0](viewReply());
  await first;
  vi.advanceTimersByTime(6999);
  expect(client.status).toBe("online");
  vi.advanceTimersByTime(1);
  expect(client.status).toBe("offline");
});

test("the SDK replaces a connection whose parts are damaged", async () => {
  const { url, server } = await startScriptedServer(() => undefined);
  const client = newClient(url);
  server.once("connection", (socket) => socket.emit("part", { data: "AAAA", last: true }));
  await expect.poll(() => client.statuses).toEqual(["online", "offline", "online"]);
});

test("a route compresses a large reply, and no small one", async () => {
  const { url, room } = await start(500);
  const [large, small] = [
    await fetch(`${url}/api/rooms/${room}`),
    await fetch(`${url}/api/server`),
  ];
  expect([large, small].map(({ headers }) => headers.get("content-encoding"))).toEqual([
    "gzip",
    null,
  ]);
  expect(await large.json()).toMatchObject({ room });
});
