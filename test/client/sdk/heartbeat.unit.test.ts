/** The heartbeat and the server's clock. Sockets are real, and the heartbeat's time is simulated. */
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ServerClock } from "../../../client/sdk/server-clock.ts";
import { refuse } from "../../../shared/core/result.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { startSlowLink } from "../../support/slow-link.ts";
import { newClient, ROOM, startScriptedServer, viewReply } from "./clients.ts";

const TIMED = { size: 10, turnSeconds: 30 };
const HOUR_MS = 3_600_000;

beforeEach(() => vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] }));
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

/** `script.held` gets the commands that `script.holds` names, as functions that answer them. */
async function joinScripted(rules, pingReply = { ok: true, now: 0 }) {
  const script = { holds: [], held: [], now: 0 };
  const server = await startScriptedServer((name, _, reply) => {
    const { view } = viewReply(rules);
    const answer = () =>
      reply(name === "ping" ? pingReply : { ok: true, view: { ...view, now: script.now } });
    if (script.holds.includes(name)) script.held.push(answer);
    else answer();
  });
  const client = newClient(server.url);
  const room = await client.join(ROOM);
  /** Resolves when everything sent so far has reached the server, and its answers have come back. */
  const flush = () => room.chat("flush");
  return { ...server, script, client, room, flush };
}

const untilHeld = async ({ held }) => {
  while (held.length === 0) await new Promise(setImmediate);
  return held.pop();
};

test.each(["websocket", "polling"])(
  "over %s, a silent link in a timed game is noticed within 5 s, and replaced",
  async (transport) => {
    const link = await startSlowLink((await startLocalNode()).port);
    const client = newClient(link.url, { transports: [transport] });
    const room = await client.create({ rules: TIMED });
    link.freeze();
    vi.advanceTimersByTime(4000);
    expect(client.status).toBe("online");
    vi.advanceTimersByTime(750);
    expect(client.status).toBe("offline");
    expect(client.isLinkSilent).toBe(true);

    link.thaw();
    await room.chat("back");
    expect(client.isLinkSilent).toBe(false);
    expect(client.statuses).toEqual(["online", "offline", "online"]);
  },
);

test.each([
  ["today's reply", undefined],
  ["release 1's refusal", refuse("bad-request")],
])("%s to a ping, a second later, keeps the connection", async (_, pingReply) => {
  const { client, room, script, server } = await joinScripted(TIMED, pingReply);
  script.holds = ["ping"];
  for (let beat = 0; beat < 4; beat++) {
    vi.advanceTimersByTime(1750);
    const answer = await untilHeld(script);
    vi.advanceTimersByTime(750);
    answer();
    const delivered = new Promise((resolve) => client.onMessage(resolve));
    server.emit("marker");
    await delivered;
  }
  expect(client.statuses).toEqual(["online"]);
  expect(room.roundTripMs).toBe(1000);
});

test("no ping is sent while other messages arrive", async () => {
  const { flush, count } = await joinScripted(TIMED);
  for (let second = 0; second < 10; second++) {
    vi.advanceTimersByTime(1000);
    await flush();
  }
  expect(count("ping")).toBe(0);
});

test("without a clock, a silent link is noticed within 12 s", async () => {
  const { client, script } = await joinScripted({ size: 10, turnSeconds: null });
  script.holds = ["ping"];
  vi.advanceTimersByTime(10_000);
  expect(client.status).toBe("online");
  vi.advanceTimersByTime(1500);
  expect(client.status).toBe("offline");
});

test("it stops at the end, on leaving and on closing", async () => {
  const [ended, left, closed] = [
    await joinScripted(TIMED),
    await joinScripted(TIMED),
    await joinScripted(TIMED),
  ];
  const running = vi.getTimerCount();
  ended.server.emit("ended", { room: ROOM, seq: 2, fleets: [] });
  await ended.room.untilTurnOrEnd();
  await left.room.leave();
  closed.client.close();
  expect(running - vi.getTimerCount()).toBe(3);
});

test.each([
  ["a large view is waited for", 100, "online"],
  ["a small view is not waited for", 10, "offline"],
])("%s", async (_, size, status) => {
  const { client, script } = await joinScripted({ ...TIMED, size });
  script.holds = ["join", "ping"];
  client.refresh();
  await untilHeld(script);
  vi.advanceTimersByTime(6000);
  expect(client.status).toBe(status);
});

test("a program that was busy, or a throttled tab, reads the reply before it judges", async () => {
  const { client, flush } = await joinScripted(TIMED);
  const now = performance.now.bind(performance);
  let lostMs = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now() + lostMs);
  for (let minute = 0; minute < 3; minute++) {
    vi.advanceTimersByTime(1500);
    lostMs += 60_000;
    vi.advanceTimersByTime(250);
    expect(client.status).toBe("online");
    await flush();
  }
});

test("the server's time stays right when the device's clock jumps", async () => {
  const { room } = await joinScripted({ size: 10 });
  vi.advanceTimersByTime(5000);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() - HOUR_MS);
  expect(room.now()).toBe(5000);
});

test("after a sleep that stopped the monotonic clock, the server is asked the time", async () => {
  const { room, script } = await joinScripted({ size: 10 });
  script.now = 10_000;
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10_000);
  room.now();
  await room.until((view) => view.now === 10_000);
  expect(room.now()).toBe(10_000);
});

test("the clock allows for the round trip, and one slow reply spoils neither figure", () => {
  const clock = new ServerClock(() => undefined);
  function exchange(outMs, backMs) {
    const sentAt = performance.now();
    vi.advanceTimersByTime(outMs + backMs);
    clock.measure(sentAt, HOUR_MS + sentAt + outMs);
    return [Math.round(clock.now() - HOUR_MS - performance.now()) + 0, clock.roundTripMs];
  }
  expect(exchange(700, 400)).toEqual([150, 1100]);
  expect(exchange(400, 400)).toEqual([0, 800]);
  expect(exchange(400, 5000)).toEqual([0, 1100]);
  exchange(50, 50);
  expect(exchange(50, 50)).toEqual([0, 100]);
});
