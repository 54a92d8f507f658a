/** `--wait-replicas` on one master. The Sentinel and Cluster tests have their failovers. */
import { describe, expect, onTestFinished, test } from "vitest";
import { redisBackend, startLocalNode } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { holdBack, startReplicated, untilReplicated } from "../../support/replicas.ts";
import { storeContract } from "./contract.ts";

const backend = redisBackend(startReplicated);
const waiting = { fresh: (prefix) => backend.fresh(prefix, { waitReplicas: 1 }) };

describe("the Redis store that waits for a replica", () => storeContract(waiting));

test("a shot that no replica has is shown in no way, and acts once when one has it", async () => {
  const open = waiting.fresh();
  const urls = [(await startLocalNode(await open())).url, (await startLocalNode(await open())).url];
  const { room, hider, hunter, spectator, fire } = await startHunt(urls);
  const release = await holdBack(backend.redis.replicas[0]);

  expect((await fire(0, 0, { id: "a" })).error.code).toBe("unavailable");
  expect((await backend.redis.send("KEYS", `*${room}*:log`)).length).toBe(1);
  const cold = await startLocalNode(await open());
  const ways = [...urls, cold.url].map(async (url) => {
    const peer = await connectPeer(url, { secret: hunter.secret });
    return [
      await peer.codeOf("fire", { room, id: "a", cells: [{ row: 0, col: 0 }] }),
      await peer.codeOf("join", { room }),
      (await fetch(`${url}/api/rooms/${room}`)).status,
      (await fetch(`${url}/readyz`)).status,
    ];
  });
  expect(await Promise.all(ways)).toEqual(Array(3).fill(["unavailable", "unavailable", 503, 503]));
  for (const peer of [hider, hunter, spectator]) {
    expect(JSON.stringify(peer.received)).not.toContain('"hit"');
  }

  await release();
  await untilReplicated(backend.redis.master, 1);
  await expect.poll(async () => (await fire(0, 0, { id: "a" })).results).toEqual(["hit"]);
  await spectator.next("hit");
  expect((await spectator.must("watch", { room })).view.seats[1].stats.fired).toBe(1);
});

test("many rooms share one wait", async () => {
  const store = await waiting.fresh()();
  onTestFinished(() => store.close());
  await backend.redis.send("CONFIG", "RESETSTAT");
  const append = { after: null, entry: "aaaaaa[]", ttlMs: 60_000 };
  await Promise.all(
    Array.from({ length: 150 }, (_, room) => store.logs.append(`R${room}`, append)),
  );

  const stats = await backend.redis.send("INFO", "commandstats");
  expect(stats).toMatch(/cmdstat_wait:calls=1,/);
  expect(stats).toMatch(/cmdstat_rpush:calls=150,/);
});
