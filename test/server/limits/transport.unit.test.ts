import { describe, expect, test, vi } from "vitest";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { openTransport, stopClock, tally } from "./clients.ts";

const KIB = 1024;

describe.each(["websocket", "polling"])("over %s", (transport) => {
  const transports = [transport];

  test("a message over 256 KiB closes only its own connection", async () => {
    const { url } = await startLocalNode();
    const { room, fire } = await startHunt(url);
    const peer = await connectPeer(url, { transports });
    expect(await peer.codeOf("place", { room, file: "x".repeat(255 * KIB) })).toBe("not-seated");
    peer.socket.emit("place", { room, file: "x".repeat(256 * KIB) });
    await peer.closed;
    expect(await fire(0, 0)).toMatchObject({ ok: true });
  });

  test("the 1,001st message of a burst closes the connection", async () => {
    stopClock();
    const peer = await connectPeer((await startLocalNode()).url, { transports });
    expect(await tally(1000, () => peer.codeOf("noise"))).toEqual({
      "bad-request": 200,
      "rate-limited": 800,
    });
    peer.socket.emit("noise");
    await peer.closed;
  });

  test("a handshake is at most 8 KiB", async () => {
    const { url } = await startLocalNode();
    const greet = async (size) => {
      const raw = await openTransport(url, transport);
      raw.write(`0${JSON.stringify({ padding: "x".repeat(size) })}`);
      return Promise.race([raw.next(), raw.closed.then(() => "closed")]);
    };
    expect(await greet(7 * KIB)).toMatch(/^0\{"sid"/);
    expect(await greet(8 * KIB)).toBe("closed");
  });

  test("past --max-connections a new one is refused, until another ends", async () => {
    const { url } = await startLocalNode(undefined, { maxConnections: 1 });
    const first = await openTransport(url, transport);
    first.write("0");
    await first.next();
    await expect(connectPeer(url, { transports })).rejects.toThrow();
    // A socket that leaves takes its connection with it.
    first.write("1");
    await first.closed;
    await connectPeer(url, { transports });
  });
});

test("a connection gets one socket, however fast it asks for more", async () => {
  const raw = await openTransport((await startLocalNode()).url);
  for (let count = 0; count < 5; count++) raw.write("0");
  await raw.closed;
  expect(raw.received.filter((packet) => packet.startsWith("0"))).toHaveLength(1);
});

test("WebSocket pings count as messages, after an upgrade too", async () => {
  stopClock();
  const peer = await connectPeer((await startLocalNode()).url, {
    transports: ["polling", "websocket"],
  });
  const { engine } = peer.socket.io;
  await vi.waitUntil(() => engine.transport.name === "websocket", { timeout: 30_000 });
  await peer.send("noise");
  for (let count = 0; count < 1000; count++) engine.transport.ws.ping();
  await peer.closed;
  expect(peer.socket.connected).toBe(false);
});

test("a spectator who never reads is dropped, and the game goes on", async () => {
  const { url } = await startLocalNode(undefined, { rateLimits: false });
  const ships = Array.from({ length: 500 }, (_, index) => {
    return { row: Math.floor(index / 100), col: index % 100, direction: "E", length: 1 };
  });
  const { room, hunter, spectator, fire } = await startHunt(url, { ships, rules: { size: 100 } });
  await tally(499, (index) => fire(ships[index].row, ships[index].col));
  const spectators = async () => (await hunter.must("join", { room })).view.spectators;

  spectator.socket.io.engine.transport.ws.pause();
  // Each view is about 60 KB, and the system's own buffers take some megabytes first.
  for (let asked = 0; (await spectators()) > 0; asked += 10) {
    expect(asked).toBeLessThan(600);
    for (let count = 0; count < 10; count++) void spectator.send("watch", { room });
  }
  spectator.socket.io.engine.transport.ws.resume();
  await spectator.closed;
  expect(await fire(4, 99)).toMatchObject({ results: ["sunk"] });
});

test("a socket that closes while its join awaits the store is not left in the room", async () => {
  const node = await startLocalNode();
  const [host, guest] = [await connectPeer(node.url), await connectPeer(node.url)];
  const { room } = (await host.must("create", {})).view;
  const { append } = node.store.logs;
  vi.spyOn(node.store.logs, "append").mockImplementationOnce(async (...args) => {
    // The node closes the connection over this, so it knows of the end before the client does.
    guest.socket.io.engine.write("nonsense");
    await guest.closed;
    return append(...args);
  });
  void guest.send("join", { room });
  await host.next("joined");
  expect((await host.must("join", { room })).view.seats[1].online).toBe(false);
});

test("each size is accepted right up to its limit", async () => {
  const { url } = await startLocalNode();
  const peer = await connectPeer(url, { secret: "s".repeat(128) });
  const { room } = (await peer.must("create", { id: "i".repeat(64), rules: { fleet: [2] } })).view;
  await peer.must("place", { room, file: "1\n0 0 E 2\n".padEnd(64 * KIB) });
  const overlong = await connectPeer(url, { secret: "s".repeat(129) });
  expect(await overlong.codeOf("create", {})).toBe("no-secret");
});
