/** Operations as a route or a background job calls them, and what their failures reach. */
import { expect, test } from "vitest";
import { watchRoom } from "../../../server/rooms/follow.ts";
import { fire, resign } from "../../../server/rooms/play.ts";
import { readRecord } from "../../../server/rooms/record.ts";
import { offerRematch } from "../../../server/rooms/rematch.ts";
import { memoryStore } from "../../../server/store/memory.ts";
import { tagOf } from "../../../server/store/store.ts";
import { withoutPublications } from "../../support/local-node.ts";
import { valueOf } from "../../support/simulation.ts";
import { data, followerOf, openHunt, pass, principalOf } from "./simulated-node.ts";
import { startNode, useSimulatedTime } from "./simulated-node.ts";

useSimulatedTime();

const [hider, hunter, stranger] = ["hider", "hunter", null].map((player) => principalOf(player));
const shotIn = (room) => ({ room, id: "a", cells: [{ row: 0, col: 0 }] });

test("a principal with no connection plays, repeats a shot and agrees a rematch", async () => {
  const { rooms, ...node } = startNode();
  const room = await openHunt(node);
  const first = valueOf(await fire(rooms, hunter, shotIn(room)));
  expect(valueOf(await fire(rooms, hunter, shotIn(room)))).toEqual(first);
  valueOf(await resign(rooms, hunter, { room }));
  for (const player of [hider, hunter]) valueOf(await offerRematch(rooms, player, { room }));

  const view = valueOf(await watchRoom(rooms, stranger, room));
  expect([view.seats[1].stats.fired, view.spectators]).toEqual([1, 0]);
  expect(valueOf(await watchRoom(rooms, stranger, view.next)).previous).toBe(room);
});

test("the record of a private room is for its players alone", async () => {
  const { rooms, create } = startNode();
  const room = await create("hider", { watchable: false });
  valueOf(await resign(rooms, hider, { room }));

  expect(valueOf(await readRecord(rooms, hider, room)).events.at(-1).type).toBe("ended");
  for (const other of [hunter, stranger]) {
    expect((await readRecord(rooms, other, room)).error.code).toBe("no-spectators");
  }
});

test("a failed delivery is logged with its cause, and costs nobody else the shot", async () => {
  const node = startNode();
  const room = await openHunt(node);
  const broken = followerOf(() => {
    throw new Error("The pipe broke.");
  });
  valueOf(await watchRoom(node.rooms, principalOf(null, broken), room));
  await node.follow(room);

  const { seq } = valueOf(await fire(node.rooms, hunter, shotIn(room)));
  expect(node.sent.filter((event) => event.seq)).toMatchObject([{ seq }]);
  expect(node.logged).toMatchObject([
    { msg: "A message could not be delivered.", err: { message: "The pipe broke." } },
  ]);
});

test("a log that is damaged after it was loaded is not quoted when its record is read", async () => {
  const node = startNode();
  const room = await openHunt(node);
  valueOf(await resign(node.rooms, hunter, { room }));
  data.logs.get(room)[1] = data.logs.get(room)[1].replace("[[", "[[x");

  expect((await readRecord(node.rooms, hider, room)).error.code).toBe("unavailable");
  expect(node.logged).toHaveLength(1);
  expect(node.logged[0]).toMatchObject({ room, msg: "The room's log is damaged." });
  expect(node.logged[0]).not.toHaveProperty("err");
});

test.each([
  ["hears of", (store) => store],
  ["misses", withoutPublications],
])("a node that %s an entry in a newer format tells its followers", async (_, wrap) => {
  const node = startNode({ store: wrap(memoryStore(data)) });
  const room = await openHunt(node);
  await node.follow(room, "hunter");
  const after = tagOf(data.logs.get(room).at(-1));
  await memoryStore(data).logs.append(room, { after, entry: 'newtag[1,["?"]]', ttlMs: 60_000 });
  await pass(10_000);

  const cause = "newer-format";
  expect(node.sent.filter(({ type }) => type !== "presence")).toEqual([
    { type: "dropped", room, cause },
  ]);
  expect(node.rooms.size).toBe(0);
  expect((await fire(node.rooms, hunter, shotIn(room))).error).toMatchObject({
    code: "unavailable",
    details: { cause },
  });
  expect(data.logs.get(room)).toHaveLength(4);
});
