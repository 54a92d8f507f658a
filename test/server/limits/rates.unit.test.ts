import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../../client/sdk/index.ts";
import { Limits } from "../../../server/limits/limits.ts";
import { AddressBuckets, TokenBucketLimiter } from "../../../server/limits/rate-limiter.ts";
import { readSettings } from "../../../server/ops/settings.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { ask, stopClock, tally } from "./clients.ts";

const cheapCommand = (peer) => peer.codeOf("leave", { room: "" });
const from = (address) => ({ extraHeaders: { "x-forwarded-for": address } });

async function startStoppedNode(options = {}) {
  const advance = stopClock();
  return { ...(await startLocalNode(undefined, options)), advance };
}

/** Sends until it is cut off, which costs its address 80 connections. */
async function flood(url) {
  const peer = await connectPeer(url);
  for (let count = 0; count <= 1000; count++) peer.socket.emit("noise");
  await peer.closed;
}

test("a connection has a burst of 200 commands, and then 50 a second", async () => {
  const { url, advance } = await startStoppedNode();
  const [peer, neighbour] = [await connectPeer(url), await connectPeer(url)];
  const burst = () => tally(201, () => cheapCommand(peer));
  expect(await burst()).toEqual({ "no-such-room": 200, "rate-limited": 1 });
  expect(await cheapCommand(neighbour)).toBe("no-such-room");
  advance(1000);
  expect(await burst()).toEqual({ "no-such-room": 50, "rate-limited": 151 });
});

test("a refusal for rate says how long to wait, and that is long enough", async () => {
  const { url, advance } = await startStoppedNode();
  const peer = await connectPeer(url);
  await tally(200, () => cheapCommand(peer));
  const { details } = (await peer.send("ping", {})).error;
  expect(details).toEqual({ cause: "commands", retryAfterMs: 20 });
  advance(details.retryAfterMs + 1);
  await peer.must("ping", {});
});

test("a connection follows 50 rooms, even if it asks for more at once", async () => {
  const peer = await connectPeer((await startLocalNode()).url);
  expect(await tally(51, () => peer.codeOf("create", {}))).toEqual({ ok: 50, "too-large": 1 });
  const { room } = (await peer.next("reply", (reply) => reply.ok)).view;
  await peer.must("watch", { room });
  await peer.must("leave", { room });
  await peer.must("create", {});
  expect(await peer.codeOf("join", { room })).toBe("too-large");
});

test("an address opens 1,500 rooms, and then 5 a second", async () => {
  const { url, advance } = await startStoppedNode();
  const open = async () => {
    const peer = await connectPeer(url);
    return tally(50, () => peer.codeOf("create", {}));
  };
  for (let count = 0; count < 30; count++) expect(await open()).toEqual({ ok: 50 });
  advance(1000);
  expect(await open()).toEqual({ ok: 5, "rate-limited": 45 });
});

test("after 100 wrong codes a connection learns of no room, and its neighbours still do", async () => {
  const { url } = await startStoppedNode();
  const { room } = await startHunt(url);
  const peer = await connectPeer(url);
  const guess = () => peer.codeOf("preview", { room: "ZZZZZZZZ" });
  expect(await tally(101, guess)).toEqual({ "no-such-room": 100, "rate-limited": 1 });
  expect(await peer.codeOf("watch", { room })).toBe("rate-limited");
  await (await connectPeer(url)).must("watch", { room });
});

test("after 3,000 wrong codes an address learns of no room, but its players play on", async () => {
  const { url, advance } = await startStoppedNode();
  const { room, hunter } = await startHunt(url);
  for (let round = 0; round < 30; round++) {
    const guesser = await connectPeer(url);
    const guess = () => guesser.codeOf("preview", { room: "ZZZZZZZZ" });
    expect(await tally(100, guess)).toEqual({ "no-such-room": 100 });
  }
  const peer = await connectPeer(url);
  expect(await peer.codeOf("preview", { room: "ZZZZZZZZ" })).toBe("rate-limited");
  expect(await peer.codeOf("watch", { room })).toBe("rate-limited");
  await (await connectPeer(url, { secret: hunter.secret })).must("join", { room });
  advance(1000);
  await peer.must("watch", { room });
});

test("wrong codes in requests have an allowance of their own, and keep nobody from joining", () => {
  stopClock();
  const address = new AddressBuckets();
  const lookUp = (wasFound, by) => new TokenBucketLimiter(address).chargeCodeLookup(wasFound, by);
  expect(Array.from({ length: 3000 }, () => lookUp(false, "request")).filter(Boolean)).toEqual([]);
  expect(lookUp(true, "request").error.details.cause).toBe("wrong-codes");
  expect(lookUp(true, "connection")).toBeNull();
});

test("an address makes 2,000 requests, and is then told when to come back", async () => {
  const { url } = await startStoppedNode();
  const status = async () => (await ask(url, "/api/server")).status;
  for (let round = 0; round < 40; round++) expect(await tally(50, status)).toEqual({ 200: 50 });
  expect(await ask(url, "/api/server")).toMatchObject({
    status: 429,
    headers: { "retry-after": "1" },
  });
  expect((await ask(url, "/healthz")).status).toBe(200);
});

test("an address sends 2,000 KiB in large messages, and then only small ones", async () => {
  const { url } = await startStoppedNode();
  const sendLarge = async () => {
    const peer = await connectPeer(url);
    const reply = peer.codeOf("noise", "x".repeat(250 * 1024));
    return Promise.race([reply, peer.closed.then(() => "closed")]);
  };
  expect(await tally(9, sendLarge)).toEqual({ "bad-request": 8, closed: 1 });
  await (await connectPeer(url)).must("create", {});
});

test("floods use up an address's connections, and the SDK comes back by itself", async () => {
  const { url, advance } = await startStoppedNode({ trustProxy: 1, loadToken: "token" });
  for (let count = 0; count < 25; count++) await flood(url);
  await expect(connectPeer(url)).rejects.toMatchObject({ data: { code: "rate-limited" } });
  await connectPeer(url, from("192.0.2.1"));
  await connectPeer(url, { auth: { loadToken: "token" } });

  const client = connect(url, { secret: "a".repeat(16) });
  onTestFinished(() => client.close());
  const creation = client.create();
  expect(await new Promise((resolve) => client.onStatus(resolve))).toBe("offline");
  advance(2000);
  expect((await creation).view.you).toBe(0);
});

test("a connection that has used up its time is refused costly work, and its shots go on", async () => {
  const { url, advance } = await startStoppedNode();
  const { room, hunter, fire } = await startHunt(url);
  const own = (await hunter.must("create", { rules: { preset: "sea-battle" } })).view.room;
  // From here on each piece of timed work takes 1.1 s.
  const processor = vi.spyOn(process, "cpuUsage").mockImplementation((before) => {
    if (!before) advance(1100);
    return { user: 1_100_000, system: 0 };
  });
  onTestFinished(() => processor.mockRestore());

  expect(await tally(5, () => hunter.codeOf("create", {}))).toEqual({ ok: 2, "rate-limited": 3 });
  processor.mockRestore();
  const { details } = (await hunter.send("place", { room: own, random: true })).error;
  expect(details.cause).toBe("processor-time");
  await hunter.must("join", { room });
  expect(await fire(0, 0)).toMatchObject({ results: ["hit"] });
  await (await connectPeer(url)).must("create", {});
  advance(details.retryAfterMs + 1);
  await hunter.must("place", { room: own, random: true });
});

test.each([
  ["--rate-limits off", { rateLimits: "off" }, undefined, 0],
  ["the load token", { loadToken: "token" }, "token", 0],
  ["a wrong token", { loadToken: "token" }, "guess", 100],
  ["a token that is no text", { loadToken: "token" }, ["token"], 100],
  ["a token where none is set", {}, "", 100],
])("with %s, a burst is limited or not", async (_, options, loadToken, refused) => {
  const peer = await connectPeer((await startStoppedNode(options)).url, { auth: { loadToken } });
  expect((await tally(300, () => cheapCommand(peer)))["rate-limited"] ?? 0).toBe(refused);
});

test.each([
  [[], "192.0.2.1", "192.0.2.2", true],
  [["10.0.0.0/8"], "192.0.2.1", "192.0.2.2", true],
  [["loopback"], "192.0.2.1", "192.0.2.2", false],
  [1, "192.0.2.1", "192.0.2.2", false],
  [1, "192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9", true],
  [2, "192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9", false],
  [1, "192.0.2.1:4000", "::ffff:192.0.2.1", true],
  [1, "2001:db8::1", "[2001:db8::2]:4000", true],
  [1, "2001:db8::1", "2001:db8:0:1::1", false],
  [1, "nonsense", "more nonsense", true],
])("trusting %j, whether %s and %s are one address is %s", (trustProxy, first, second, same) => {
  stopClock();
  const limits = new Limits(readSettings({ trustProxy, maxConnections: 1 }));
  const connectFrom = (address) => {
    const headers = { "x-forwarded-for": address };
    const request = { headers, socket: { remoteAddress: "127.0.0.1" } };
    return limits.limiterFor(request as never).chargeConnection();
  };
  expect(Array.from({ length: 2000 }, () => connectFrom(first)).filter(Boolean)).toEqual([]);
  expect(connectFrom(second) !== null).toBe(same);
});
