import { expect, test } from "vitest";
import { redisBackend, startLocalNode } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { ask } from "./clients.ts";

const backend = redisBackend();
const [MINUTE, DAY] = [60, 24 * 60 * 60];
const logOf = (room) => `test:{${room}}:log`;
const redis = (...command) => backend.redis.send(...command);
const start = async (options = {}) => startLocalNode(await backend.fresh("test")(), options);

async function expectLife(room, seconds) {
  const left = await redis("TTL", logOf(room));
  expect(left).toBeLessThanOrEqual(seconds);
  expect(left).toBeGreaterThan(seconds - 2 * MINUTE);
}

test.each([
  [{}, undefined, DAY, 30 * DAY],
  [{ retentionDays: 7 }, undefined, DAY, 7 * DAY],
  [{ retentionDays: 0.5 }, undefined, DAY / 2, DAY / 2],
  [{ loadToken: "token" }, "token", 5 * MINUTE, 5 * MINUTE],
  [{ loadToken: "token" }, "guess", DAY, 30 * DAY],
])(
  "under %j with the token %s, a room lasts %i s, and %i s once begun",
  async (options, loadToken, waiting, begun) => {
    const { url } = await start(options);
    const [hider, hunter] = [
      await connectPeer(url, { auth: { loadToken } }),
      await connectPeer(url),
    ];
    const { room } = (await hider.must("create", { rules: { preset: "hunt" } })).view;
    await hunter.must("join", { room });
    await expectLife(room, waiting);
    await hider.must("place", { room, random: true });
    await expectLife(room, begun);
  },
);

async function rewrite(key, index, from, to) {
  await redis("LSET", key, index, (await redis("LINDEX", key, index)).replace(from, to));
}

test.each([
  ["bad JSON", (key) => rewrite(key, 1, "]]]", "]}"), "is damaged"],
  ["a shot that disagrees with the board", (key) => rewrite(key, -1, '"m"', '"h"'), "is damaged"],
  ["a newer format", (key) => rewrite(key, 0, '"format":1', '"format":99'), "is in a newer format"],
  ["a key of the wrong type", (key) => redis("SET", key, "text"), "is damaged"],
])("a log with %s makes only its own room unavailable", async (_, damage, complaint) => {
  const before = await start();
  const [damaged, sound] = [await startHunt(before.url), await startHunt(before.url)];
  await damaged.fire(5, 5);
  await before.close();
  const { room } = damaged;
  await damage(logOf(room));
  const stored = await redis("DUMP", logOf(room));

  const { url, logged } = await start();
  const cells = [{ row: 0, col: 0 }];
  const hunter = await connectPeer(url, { secret: damaged.hunter.secret });
  const commands = { join: {}, watch: {}, fire: { cells }, resign: {} };
  for (const [command, fields] of Object.entries(commands)) {
    expect(await hunter.codeOf(command, { room, ...fields })).toBe("unavailable");
  }
  expect((await ask(url, `/api/rooms/${room}`)).status).toBe(503);
  expect((await ask(url, "/readyz")).status).toBe(200);
  const neighbour = await connectPeer(url, { secret: sound.hunter.secret });
  await neighbour.must("fire", { room: sound.room, cells });

  expect(await redis("DUMP", logOf(room))).toEqual(stored);
  // Whole lines are compared, so that none can also hold a piece of the log.
  const usual = { time: expect.any(Number), pid: process.pid, hostname: expect.any(String) };
  // A newer node could still let somebody in by the code.
  const about = complaint === "is damaged" ? { room } : {};
  const line = { ...usual, level: 50, ...about, msg: `The room's log ${complaint}.` };
  const problems = logged.filter(({ level }) => level >= 40);
  expect(problems).toEqual(problems.map(() => line));
  expect(problems).not.toEqual([]);
});
