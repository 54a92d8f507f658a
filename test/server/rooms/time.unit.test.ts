/** What nodes do as time passes, on a clock that the test moves. */
import { pino } from "pino";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { NO_METRICS } from "../../../server/ops/metrics.ts";
import { secureRandom } from "../../../server/rooms/secure-random.ts";
import { openRoom, planInvitation } from "../../../server/rooms/creation.ts";
import { Rooms } from "../../../server/rooms/rooms.ts";
import { MemoryData, memoryStore } from "../../../server/store/memory.ts";
import { StoreError } from "../../../server/store/store.ts";
import { accept } from "../../../shared/core/result.ts";
import { decide } from "../../../shared/room/decide.ts";
import { deaf } from "../../support/local-node.ts";
import { valueOf } from "../../support/simulation.ts";

const DAY_MS = 86_400_000;
let data;

beforeEach(() => {
  vi.useFakeTimers();
  data = new MemoryData();
});
afterEach(() => vi.useRealTimers());

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** While `away`, its store fails. `sent` holds what it has sent, once for all its followers. */
function startNode(store = memoryStore(data)) {
  const node = { away: false, awayAt: 0, sent: [] };
  const failing = (calls) =>
    Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [
        name,
        async (...args) => {
          if (!node.away) return call(...args);
          node.awayAt = Date.now();
          throw new StoreError("away");
        },
      ]),
    );
  const told = new WeakSet();
  function send(type, body) {
    if (!told.has(body)) node.sent.push({ type, ...body });
    told.add(body);
  }
  const logs = failing(store.logs);
  const rooms = new Rooms({
    store: { ...store, logs, leases: failing(store.leases), lastAwayAt: () => node.awayAt },
    logger: pino({ level: "silent" }),
    metrics: NO_METRICS,
    retentionDays: 30,
  });
  return Object.assign(node, {
    rooms,
    logs,
    types: () => node.sent.map(({ type }) => type).filter((type) => type !== "presence"),
    presence: () => node.sent.findLast(({ type }) => type === "presence"),
    send: (code, player, command) =>
      rooms.run(code, (room) => room.commit(null, (s) => decide(s, player, command, secureRandom))),
    /** Gives the function that stops following. */
    async follow(code, viewer) {
      const follower = { player: null, send, onFollow() {}, onUnfollow() {} };
      await rooms.run(code, async (room) =>
        accept(room.follow(await room.load(), follower, viewer)),
      );
      return () => rooms.unfollow(code, follower);
    },
  });
}

async function openHunt(node, turnSeconds = null) {
  const rules = { preset: "hunt", turnSeconds };
  const plan = valueOf(planInvitation({ rules }, { player: "hider", disposable: false }));
  const code = valueOf(await openRoom(node, plan, null));
  valueOf(await node.send(code, "hider", { type: "place", placement: { random: true } }));
  valueOf(await node.send(code, "hunter", { type: "join", name: null }));
  return code;
}

test("a deadline that three nodes are watching acts once, and the third in a row loses", async () => {
  const nodes = [startNode(), startNode(), startNode(deaf(memoryStore(data)))];
  const code = await openHunt(nodes[0], 10);
  for (const node of nodes) await node.follow(code, null);

  await pass(9999);
  expect(nodes[0].types()).toEqual([]);
  await pass(20_002);
  for (const { sent } of nodes) {
    expect(sent.filter((event) => event.seq)).toMatchObject([
      { seq: 5, auto: true },
      { seq: 6, auto: true },
      { seq: 7, type: "ended", winner: 0, reason: "timeout" },
    ]);
  }
});

test("a clock runs out with nobody connected, and then the node drops the room", async () => {
  const node = startNode();
  const code = await openHunt(node, 10);
  await pass(29_000);
  expect(node.rooms.size).toBe(1);
  await pass(2000);

  expect(node.rooms.size).toBe(0);
  expect(data.logs.get(code).at(-1)).toContain('"timeout"');
});

test.each([
  ["before the deadline", 5000],
  ["just after the deadline", 10_500],
  ["long after the deadline", 60_000],
])("a store that comes back %s costs no turn", async (_, awayMs) => {
  const node = startNode();
  await node.follow(await openHunt(node, 10), 1);
  node.away = true;
  await pass(awayMs);
  node.away = false;
  await pass(6000);

  expect(node.types()).toEqual(["turn"]);
  const { at, deadline } = node.sent.find(({ type }) => type === "turn");
  expect(deadline - at).toBe(10_000);
});

test("a deadline that no node was watching starts afresh", async () => {
  const [dead, next] = [startNode(), startNode()];
  const code = await openHunt(dead, 10);
  await dead.rooms.close();
  await pass(60_000);
  await next.follow(code, 1);
  await pass(1000);
  expect(next.types()).toEqual(["turn"]);
});

test("a player with two tabs is online until both close", async () => {
  const [a, b] = [startNode(), startNode()];
  const code = await openHunt(a);
  await a.follow(code, 0);
  const tabs = [await a.follow(code, 1), await b.follow(code, 1), await b.follow(code, 1)];
  const seen = [];
  for (const close of tabs) {
    close();
    await pass(60_000);
    seen.push(a.presence().online[1]);
  }
  expect(seen).toEqual([true, true, false]);
});

test.each([0, 3000, 5900])("a dead node's people are offline within 30 s (%i)", async (phaseMs) => {
  const [alive, dying] = [startNode(), startNode()];
  const code = await openHunt(alive);
  await dying.follow(code, 1);
  await dying.follow(code, null);
  await pass(phaseMs);
  await alive.follow(code, 0);
  await pass(13_000 - phaseMs);
  expect(alive.presence()).toMatchObject({ online: [true, true], spectators: 1 });

  dying.away = true;
  await pass(30_000);
  expect(alive.presence()).toMatchObject({ online: [true, false], spectators: 0 });
});

test("a player who moves from a draining node never shows as offline", async () => {
  const [staying, draining] = [startNode(), startNode()];
  const code = await openHunt(staying);
  await draining.follow(code, 1);
  await pass(2000);
  await staying.follow(code, 0);
  await pass(2000);
  await draining.rooms.close();
  await pass(3000);
  await staying.follow(code, 1);
  await pass(30_000);

  expect(new Set(staying.sent.map(({ online }) => online.join()))).toEqual(new Set(["true,true"]));
});

test("presence comes at most once a second, and ends up right", async () => {
  const node = startNode();
  const code = await openHunt(node);
  for (let i = 0; i < 100; i++) await Promise.all([node.follow(code, null), pass(50)]);
  expect(node.sent.length).toBeLessThanOrEqual(6);
  await pass(1100);
  expect(node.presence().spectators).toBe(100);
});

test("an entry whose publication was lost arrives all the same", async () => {
  const [writer, reader] = [startNode(), startNode(deaf(memoryStore(data)))];
  const code = await openHunt(writer);
  await reader.follow(code, null);
  await writer.send(code, "hunter", { type: "resign" });
  await pass(5000);
  expect(reader.types()).toEqual(["ended"]);
});

test("an abandoned room leaves no timer, subscription, lease or log behind", async () => {
  const node = startNode();
  const idleTimers = vi.getTimerCount();
  const code = await openHunt(node);
  const leave = await node.follow(code, 0);
  await node.send("ZZZZZZZZ", "lost", { type: "resign" });
  await pass(10_000);
  leave();
  await pass(5000);

  const [{ listeners, leases }] = data.nodes;
  expect([node.rooms.size, listeners.size, leases.get(code)]).toEqual([0, 0, undefined]);
  expect(vi.getTimerCount()).toBe(idleTimers);
  vi.setSystemTime(Date.now() + 29 * DAY_MS);
  expect(data.logs.get(code)).toHaveLength(3);
  vi.setSystemTime(Date.now() + DAY_MS);
  expect(data.logs.get(code)).toBeUndefined();
});
