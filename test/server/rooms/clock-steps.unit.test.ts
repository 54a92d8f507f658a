/** What goes on after a node's wall clock is set back by an hour. */
import { expect, test, vi } from "vitest";
import { readEntry } from "../../../server/rooms/log/entry.ts";
import { replay } from "../../../server/rooms/log/room-log.ts";
import { valueOf } from "../../support/simulation.ts";
import { data, openHunt, pass, startNode, useSimulatedTime } from "./simulated-node.ts";

useSimulatedTime();

const HOUR_MS = 3_600_000;
const stateOf = (room) => replay(room, data.logs.get(room)).state;

/** Gives the node that serves afterwards. */
async function stepBack(node, isRestarted) {
  vi.setSystemTime(Date.now() - HOUR_MS);
  if (!isRestarted) return node;
  await node.rooms.close();
  return startNode();
}

test.each([false, true])(
  "turns time out, and the log's times stay in order (restarted: %s)",
  async (isRestarted) => {
    await pass(HOUR_MS);
    const first = startNode();
    const room = await openHunt(first, 10);
    const node = await stepBack(first, isRestarted);
    await node.follow(room);
    valueOf(await node.send(room, "hunter", { type: "chat", text: "Hello" }));
    await pass(9000);
    expect(node.types()).toEqual(["chat"]);
    await pass(22_000);

    expect(stateOf(room).reason).toBe("timeout");
    expect(data.logs.get(room).filter((text) => readEntry(text).elapsedMs < 0)).toEqual([]);
  },
);

test.each([false, true])(
  "the computer fires on at its pace (restarted: %s)",
  async (isRestarted) => {
    await pass(HOUR_MS);
    const first = startNode();
    const room = await first.create("person", { rules: { mode: "hunt" }, opponent: "easy" });
    valueOf(await first.send(room, "person", { type: "place", placement: { random: true } }));
    await (await stepBack(first, isRestarted)).follow(room);
    await pass(7100);

    expect(stateOf(room).seats[1].shots).toHaveLength(10);
  },
);

test("a room's listing and presence are still renewed", async () => {
  await pass(HOUR_MS);
  const [node, other] = [startNode(), startNode()];
  const room = await node.create("host", { listed: true });
  await node.follow(room, "host");
  await pass(2000);
  await stepBack(node, false);
  await pass(60_000);

  expect(await data.listings.page("", 10)).toHaveLength(1);
  await other.follow(room);
  await pass(1100);
  expect(other.presence().online).toEqual([true, false]);
});
