/** What nodes do as time passes, on a clock that the test moves. */
import { expect, test, vi } from "vitest";
import { memoryStore } from "../../../server/store/memory.ts";
import { withoutPublications } from "../../support/local-node.ts";
import { data, openHunt, pass, startNode, useSimulatedTime } from "./simulated-node.ts";

const DAY_MS = 86_400_000;
useSimulatedTime();

test("a deadline that three nodes are watching acts once, and the third in a row loses", async () => {
  const nodes = [
    startNode(),
    startNode(),
    startNode({ store: withoutPublications(memoryStore(data)) }),
  ];
  const code = await openHunt(nodes[0], 10);
  for (const node of nodes) await node.follow(code);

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
  await node.follow(await openHunt(node, 10), "hunter");
  node.isDown = true;
  await pass(awayMs);
  node.isDown = false;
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
  await next.follow(code, "hunter");
  await pass(1000);
  expect(next.types()).toEqual(["turn"]);
});

test("a player with two tabs is online until both close", async () => {
  const [a, b] = [startNode(), startNode()];
  const code = await openHunt(a);
  await a.follow(code, "hider");
  const tabs = [
    await a.follow(code, "hunter"),
    await b.follow(code, "hunter"),
    await b.follow(code, "hunter"),
  ];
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
  await dying.follow(code, "hunter");
  await dying.follow(code);
  await pass(phaseMs);
  await alive.follow(code, "hider");
  await pass(13_000 - phaseMs);
  expect(alive.presence()).toMatchObject({ online: [true, true], spectators: 1 });

  dying.isDown = true;
  await pass(30_000);
  expect(alive.presence()).toMatchObject({ online: [true, false], spectators: 0 });
});

test("a player who moves from a draining node never shows as offline", async () => {
  const [staying, draining] = [startNode(), startNode()];
  const code = await openHunt(staying);
  await draining.follow(code, "hunter");
  await pass(2000);
  await staying.follow(code, "hider");
  await pass(2000);
  await draining.rooms.close();
  await pass(3000);
  await staying.follow(code, "hunter");
  await pass(30_000);

  expect(new Set(staying.sent.map(({ online }) => online.join()))).toEqual(new Set(["true,true"]));
});

test("presence comes at most once a second, and ends up right", async () => {
  const node = startNode();
  const code = await openHunt(node);
  for (let i = 0; i < 100; i++) await Promise.all([node.follow(code), pass(50)]);
  expect(node.sent.length).toBeLessThanOrEqual(6);
  await pass(1100);
  expect(node.presence().spectators).toBe(100);
});

test("an entry whose publication was lost arrives all the same", async () => {
  const [writer, reader] = [
    startNode(),
    startNode({ store: withoutPublications(memoryStore(data)) }),
  ];
  const code = await openHunt(writer);
  await reader.follow(code);
  await writer.send(code, "hunter", { type: "resign" });
  await pass(5000);
  expect(reader.types()).toEqual(["ended"]);
});

test("an abandoned room leaves no timer, subscription, lease or log behind", async () => {
  const node = startNode();
  const idleTimers = vi.getTimerCount();
  const code = await openHunt(node);
  const leave = await node.follow(code, "hider");
  await node.send("ZZZZZZZZ", "lost", { type: "resign" });
  await pass(10_000);
  leave();
  await pass(5000);

  const [{ listeners, leases }] = data.nodes;
  expect([node.rooms.size, listeners.size, vi.getTimerCount()]).toEqual([0, 0, idleTimers]);
  // The lease tells other nodes when the player left, until the game can be claimed.
  await pass(25_000);
  expect(leases.get(code)).toBeUndefined();
  vi.setSystemTime(Date.now() + 29 * DAY_MS);
  expect(data.logs.get(code)).toHaveLength(3);
  vi.setSystemTime(Date.now() + DAY_MS);
  expect(data.logs.get(code)).toBeUndefined();
});

test("a node that is closing takes on no room, so no timer keeps it alive", async () => {
  const code = await openHunt(startNode(), 10);
  const timersOfOthers = vi.getTimerCount();
  const node = startNode();
  await node.rooms.close();

  expect((await node.send(code, "hunter", { type: "peek" })).error.code).toBe("unavailable");
  expect([node.rooms.size, vi.getTimerCount()]).toEqual([0, timersOfOthers]);
});
