import { Redis } from "ioredis";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { Batch } from "../../../server/store/redis/batch.ts";
import { RedisWatchdog } from "../../../server/store/redis/watchdog.ts";
import { defineScripts } from "../../../server/store/redis/scripts.ts";
import { DamagedKeyError, StoreError } from "../../../server/store/store.ts";
import { redisBackend } from "../../support/local-node.ts";
import { startRedis } from "../../support/redis.ts";

const backend = redisBackend();

async function storesUnder(prefix, count = 1) {
  const open = backend.fresh(prefix);
  const stores = await Promise.all(Array.from({ length: count }, open));
  onTestFinished(async () => void (await Promise.all(stores.map((store) => store.close()))));
  return stores;
}

const append = ({ logs }, room, after = null) =>
  logs.append(room, { after, entry: `aaaaaa["${room}"]`, ttlMs: 60_000 });

test("450 rooms' appends take three calls, and each lands in its own log", async () => {
  const [store] = await storesUnder("many");
  const rooms = Array.from({ length: 450 }, (_, index) => `R${index}`);
  await backend.redis.send("CONFIG", "RESETSTAT");
  expect(await Promise.all(rooms.map((room) => append(store, room)))).not.toContain(false);

  const stats = await backend.redis.send("INFO", "commandstats");
  const calls = [...stats.matchAll(/cmdstat_eval(?:sha)?:calls=(\d+)/g)].map(([, n]) => Number(n));
  expect(calls.reduce((sum, n) => sum + n)).toBe(3);
  for (const room of rooms) expect(await store.logs.read(room, 0)).toEqual([`aaaaaa["${room}"]`]);
});

test("a conflict or a damaged key fails only its own room, and is no outage", async () => {
  const [store] = await storesUnder("mixed");
  await backend.redis.send("SET", "mixed:{DAMAGED}:log", "text");
  const awayAt = store.lastOutageAt();
  const outcomes = await Promise.allSettled([
    append(store, "FIRST"),
    append(store, "DAMAGED"),
    append(store, "STALE", "zzzzzz"),
    append(store, "LAST"),
  ]);

  const damaged = expect.any(DamagedKeyError);
  expect(outcomes.map(({ value, reason }) => value ?? reason)).toEqual([
    true,
    damaged,
    false,
    true,
  ]);
  expect(store.lastOutageAt()).toBe(awayAt);
});

test("of the rooms in one call, those that another node holds are published", async () => {
  const [a, b] = await storesUnder("heard", 2);
  const heard = [];
  const follow = ({ feed }, room) =>
    new Promise((onSubscribed) => {
      feed.subscribe(room, { onSubscribed, onEntry: (entry) => heard.push(entry) });
    });
  await Promise.all([follow(a, "OWN"), follow(b, "THEIRS")]);
  await Promise.all(["OWN", "THEIRS", "NOBODY'S"].map((room) => append(a, room)));

  await expect.poll(() => heard).toEqual(['aaaaaa["THEIRS"]']);
});

test("leases that share a call each get their own room's presence", async () => {
  const [a, b] = await storesUnder("leases", 2);
  const rooms = ["A", "B", "C"];
  const presenceIn = (index) => ({ online: [true, false], spectators: index });
  const leaseIn = (index) => (index === 1 ? null : { presence: presenceIn(index), ttlMs: 60_000 });
  await Promise.all(rooms.map((room, index) => a.leases.exchange(room, leaseIn(index))));

  await backend.redis.send("SET", "leases:{DAMAGED}:presence", "text");
  const damaged = expect(b.leases.exchange("DAMAGED", null)).rejects.toThrow(DamagedKeyError);
  const seen = await Promise.all(rooms.map((room) => b.leases.exchange(room, null)));
  expect(seen).toEqual([[presenceIn(0)], [], [presenceIn(2)]]);
  await damaged;
});

test("a call that Redis refuses fails every room in it", async () => {
  const [store] = await storesUnder("full");
  await backend.redis.send("CONFIG", "SET", "maxmemory", 1);
  onTestFinished(() => backend.redis.send("CONFIG", "SET", "maxmemory", 0));
  const outcomes = await Promise.allSettled([append(store, "A"), append(store, "B")]);

  expect(outcomes.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.any(StoreError)));
  expect(await store.logs.read("A", 0)).toEqual([]);
});

test("a Redis that is sharded behind one address gets one room a call", async () => {
  const sharded = await startRedis({ "cluster-enabled": "yes" });
  onTestFinished(() => sharded.stop());
  await sharded.send("CLUSTER", "ADDSLOTSRANGE", 0, 16383);
  await expect.poll(() => sharded.send("CLUSTER", "INFO")).toContain("cluster_state:ok");
  const client = new Redis(sharded.url);
  onTestFinished(() => client.disconnect());
  defineScripts(client);
  const watchdog = new RedisWatchdog(pino({ level: "silent" }));
  watchdog.lastOutageAt = 0;
  const appends = new Batch((...call) => client.append_(...call), watchdog, true);

  const run = (log) => appends.request([log], ["", "aaaaaa[]", 60_000, 0]);
  expect(await Promise.all(["{A}", "{B}"].map(run))).toEqual([1, 1]);
  expect(await client.lrange("{B}", 0, -1)).toEqual(["aaaaaa[]"]);
  expect(watchdog.lastOutageAt).toBe(0);
});
