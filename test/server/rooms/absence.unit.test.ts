/** Claims, and clocks that wait for both players, on nodes whose time the test moves. */
import { expect, test } from "vitest";
import { claim } from "../../../server/rooms/claim.ts";
import { watchRoom } from "../../../server/rooms/follow.ts";
import { offerRematch } from "../../../server/rooms/rematch.ts";
import { verifyGame } from "../../../shared/room/proof.ts";
import { valueOf } from "../../support/simulation.ts";
import {
  data,
  openHunt,
  pass,
  principalOf,
  startNode,
  useSimulatedTime,
} from "./simulated-node.ts";

useSimulatedTime();

const PLACE = { type: "place", placement: { random: true } };
const JOIN = { type: "join", name: null };
const viewOn = async (node, room) => valueOf(await watchRoom(node.rooms, principalOf(null), room));
async function claimOn(node, room, player = "hider") {
  const { error } = await claim(node.rooms, principalOf(player), { room });
  return error ? (error.details?.cause ?? error.code) : "ok";
}

/** The hider follows on one node, and the hunter on another. */
async function startOnTwoNodes(turnSeconds = null) {
  const [a, b] = [startNode(), startNode()];
  const room = await openHunt(a, turnSeconds);
  const [hiderLeaves, hunterLeaves] = [
    await a.follow(room, "hider"),
    await b.follow(room, "hunter"),
  ];
  await pass(60_000);
  return { a, b, room, hiderLeaves, hunterLeaves };
}

test.each([
  [null, null],
  [3600, 0],
])(
  "with a clock of %s, a claim 30 s after the opponent left has the winner %s",
  async (turnSeconds, winner) => {
    const { a, room, hunterLeaves } = await startOnTwoNodes(turnSeconds);
    expect(await claimOn(a, room)).toBe("nothing-to-claim");
    hunterLeaves();
    const leftAt = Date.now();
    await pass(29_900);
    expect(await claimOn(a, room)).toBe("too-early");
    const { online, claimAt } = a.presence();
    expect([online, claimAt[1]]).toEqual([[true, false], null]);
    expect(claimAt[0] - leftAt).toBeGreaterThanOrEqual(30_000);
    expect(claimAt[0] - leftAt).toBeLessThan(31_100);

    await pass(claimAt[0] - Date.now());
    expect(await claimOn(a, room)).toBe("ok");
    const view = await viewOn(startNode(), room);
    expect(view).toMatchObject({ phase: "ended", reason: "abandoned", winner, abortCause: null });
    expect(verifyGame(view)).toEqual({ status: "fair" });
  },
);

test("nobody can claim from an absent player who owes no move", async () => {
  const { b, room, hiderLeaves } = await startOnTwoNodes();
  hiderLeaves();
  await pass(60_000);
  expect([await claimOn(b, room, "hunter"), await claimOn(b, room, "stranger")]).toEqual([
    "nothing-to-claim",
    "not-seated",
  ]);
  expect(b.presence().claimAt).toEqual([null, null]);
});

test("the wait starts when the move becomes the absent player's, and followers are told", async () => {
  const node = startNode();
  const room = await node.create("ann", {});
  for (const [player, command] of [
    ["bo", JOIN],
    ["ann", PLACE],
    ["bo", PLACE],
  ])
    valueOf(await node.send(room, player, command));
  await node.follow(room, "ann");
  await pass(60_000);
  await node.send(room, "ann", { type: "fire", cells: [{ row: 0, col: 0 }] });
  const firedAt = Date.now();
  await pass(29_999);

  expect(node.presence().claimAt).toEqual([firedAt + 30_000, null]);
  expect(await claimOn(node, room, "ann")).toBe("too-early");
  await pass(1);
  expect(await claimOn(node, room, "ann")).toBe("ok");
});

test("a turn that the clock fired is still owed, so a short clock does not prevent a claim", async () => {
  const node = startNode();
  const room = await openHunt(node, 20);
  await node.follow(room, "hider");
  await pass(30_000);
  expect(await claimOn(node, room)).toBe("ok");
});

test("a claim before firing aborts the game, and shows no fleet", async () => {
  const node = startNode();
  const room = await node.create("ann", {});
  for (const [player, command] of [
    ["ann", PLACE],
    ["bo", JOIN],
  ])
    valueOf(await node.send(room, player, command));
  await pass(30_000);
  expect(await claimOn(node, room, "ann")).toBe("ok");
  expect(await viewOn(startNode(), room)).toMatchObject({
    reason: "aborted",
    abortCause: "abandoned",
    winner: null,
    seats: [{ ships: null }, {}],
  });
});

test("an opponent who comes back, on any node, ends the countdown", async () => {
  const { a, room, hunterLeaves } = await startOnTwoNodes();
  hunterLeaves();
  await pass(40_000);
  await startNode().follow(room, "hunter");
  await pass(1100);
  expect(a.presence()).toMatchObject({ online: [true, true], claimAt: [null, null] });
  expect(await claimOn(a, room)).toBe("nothing-to-claim");
});

test.each(["the same", "another"])(
  "the countdown survives the claimant's move to %s node",
  async (which) => {
    const { a, b, room, hiderLeaves, hunterLeaves } = await startOnTwoNodes();
    const node = which === "another" ? startNode() : b;
    await pass(1000);
    hiderLeaves();
    await pass(10_000);
    hunterLeaves();
    await pass(10_000);
    expect([a.rooms.size, b.rooms.size]).toEqual([0, 0]);
    await node.follow(room, "hider");
    await pass(19_000);
    expect(await claimOn(node, room)).toBe("too-early");
    await pass(1000);
    expect(await claimOn(node, room)).toBe("ok");
  },
);

test("an outage of the store does not count as absence", async () => {
  const { a, room, hunterLeaves } = await startOnTwoNodes();
  hunterLeaves();
  await pass(2000);
  a.isDown = true;
  await pass(60_000);
  a.isDown = false;
  await pass(a.outageAt + 29_999 - Date.now());
  expect(await claimOn(a, room)).toBe("too-early");
  await pass(1);
  expect(await claimOn(a, room)).toBe("ok");
});

test("a player whose node died is absent only from when its lease ran out", async () => {
  const { a, b, room } = await startOnTwoNodes();
  b.isDown = true;
  await pass(41_000);
  expect(await claimOn(a, room)).toBe("too-early");
  await pass(15_000);
  expect(await claimOn(a, room)).toBe("ok");
});

test("when both were cut off, the first one back gives the other 5 s", async () => {
  const { a, room, hiderLeaves, hunterLeaves } = await startOnTwoNodes(3600);
  hiderLeaves();
  hunterLeaves();
  await pass(120_000);
  await a.follow(room, "hider");
  await pass(4999);
  expect(await claimOn(a, room)).toBe("too-early");
  await pass(1);
  expect(await claimOn(a, room)).toBe("ok");
});

test("a player who reconnects within two seconds, on another node, never shows as offline", async () => {
  const { a, room, hunterLeaves } = await startOnTwoNodes();
  a.sent.length = 0;
  hunterLeaves();
  await pass(1900);
  await startNode().follow(room, "hunter");
  await pass(10_000);
  expect(new Set(a.sent.map(({ online }) => online.join()))).toEqual(new Set(["true,true"]));
});

test.each([
  ["both fleets are placed", ["ann", "bo"], { turn: 0 }, 10_000],
  ["a fleet is still to place", ["bo"], { turn: null }, 30_000],
])(
  "a clock that waits for both starts once, when the host is back and %s",
  async (_, placers, turn, allowedMs) => {
    const [a, b] = [startNode(), startNode()];
    const room = await a.create("ann", { rules: { turnSeconds: 10 }, waitForBoth: true });
    await b.follow(room, "bo");
    for (const player of placers) valueOf(await b.send(room, player, PLACE));
    await pass(3_600_000);
    expect(await viewOn(b, room)).toMatchObject({
      phase: "placing",
      deadline: null,
      waitForBoth: true,
    });

    await a.follow(room, "ann");
    await pass(5000);
    const turns = b.sent.filter(({ type }) => type === "turn");
    expect(turns).toMatchObject([turn]);
    expect(turns[0].deadline - turns[0].at).toBe(allowedMs);
  },
);

test.each([
  [{ rules: { turnSeconds: 10 } }, 1],
  [{ waitForBoth: true }, 1],
  [{ waitForBoth: true, rules: { turnSeconds: 10 }, opponent: "easy" }, 1],
  [{ waitForBoth: true, rules: { turnSeconds: 10 } }, 2],
])("a room with %j is stored in format %i", async (options, format) => {
  const room = await startNode().create("ann", options);
  expect(data.logs.get(room)[0]).toContain(`"format":${format},`);
});

test.each([
  [true, "placing"],
  [false, "ended"],
])(
  "a timed rematch with waitForBoth %s, whose asker has gone, is later %s",
  async (waitForBoth, phase) => {
    const node = startNode();
    const room = await openHunt(node, 10);
    await node.send(room, "hunter", { type: "resign" });
    valueOf(await offerRematch(node.rooms, principalOf("hunter"), { room }));
    valueOf(await offerRematch(node.rooms, principalOf("hider"), { room, waitForBoth }));
    const { next } = await viewOn(node, room);
    await node.follow(next, "hider");
    await pass(120_000);
    expect((await viewOn(node, next)).phase).toBe(phase);
  },
);
