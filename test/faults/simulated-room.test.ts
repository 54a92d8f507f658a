/** The simulated players must notice what a failover has taken, or a run waits for them for ever. */
import { EventEmitter, once } from "node:events";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startNode } from "../support/node-process.ts";
import { startRedis } from "../support/redis.ts";
import { audit } from "./audit/auditor.ts";
import { logKeyOf, readLogs } from "./audit/logs.ts";
import { openSimulatedRoom } from "./clients/simulated-room.ts";
import { waitUntil } from "./wait-until.ts";

/** A classic game of two people, with no clock and no spectator. */
const TWO_PLAYERS = 12;
let redis, node;

beforeAll(async () => {
  redis = await startRedis();
  node = await startNode({ redis: redis.url, args: ["--rate-limits", "off"] });
});
afterAll(() => Promise.all([node.stop(), redis.stop()]));

function openRoom(think = undefined) {
  const onFailure = (error) => expect.soft(error).toBeUndefined();
  const options = { number: TWO_PLAYERS, seed: 1, onAttempt() {}, onFailure, think };
  const room = openSimulatedRoom(node.url, options);
  onTestFinished(room.close);
  return room;
}

test("players who are both about to place notice that their room is gone", async () => {
  const gate = new EventEmitter();
  const room = openRoom(() => once(gate, "open"));
  await waitUntil("both are seated", () => room.views().every(Boolean));

  await redis.send("DEL", logKeyOf(room.game.code));

  await waitUntil("the room is gone", () => {
    gate.emit("open");
    return room.isGone();
  });
  expect(room.views().map(({ phase }) => phase)).toEqual(["placing", "placing"]);
});

test("a guest whose seat was lost with a whole game is turned away, and only a crash explains it", async () => {
  const room = openRoom();
  const { game } = room;
  await waitUntil("the game ends", room.isOver);

  await redis.send("LTRIM", logKeyOf(game.code), 0, 0);

  await waitUntil("the guest is turned away", () => game.recordings[1].isTurnedAway);
  await waitUntil("the host sees the abort", () => room.views()[0].reason === "aborted");
  room.close();
  const logs = new Map([[game.code, (await readLogs([redis])).get(game.code)]]);
  const crash = { from: 0, to: Infinity, covers: () => true };
  expect(audit({ games: [game], logs, crashes: [crash] }).findings).toEqual([]);
  expect(audit({ games: [game], logs }).findings).not.toEqual([]);
});
