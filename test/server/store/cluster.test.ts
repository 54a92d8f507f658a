import { describe, expect, onTestFinished, test } from "vitest";
import { startCluster } from "../../support/cluster.ts";
import { redisBackend, startLocalNode } from "../../support/local-node.ts";
import { runCommand, startNode } from "../../support/node-process.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { holdBack } from "../../support/replicas.ts";
import { storeContract } from "./contract.ts";

const backend = redisBackend(startCluster, "cluster");

describe("the Redis store on a Cluster", () => storeContract(backend));

test("rooms spread over the masters, and a node subscribes only to those that it holds", async () => {
  const open = backend.fresh("spread");
  const [a, b] = [await startLocalNode(await open()), await startLocalNode(await open())];
  const shared = await startHunt([a.url, b.url]);
  const host = await connectPeer(a.url);
  const own = [];
  for (let i = 0; i < 45; i++) own.push((await host.must("create", {})).view.room);

  await shared.fire(0, 0);
  expect(await shared.spectator.next("hit")).toMatchObject({ row: 0, col: 0 });

  const masters = new Set();
  for (const room of [shared.room, ...own]) {
    const channel = `spread:{${room}}:log`;
    const master = await backend.redis.ownerOf(channel);
    masters.add(master);
    const subscribers = async () => (await master.send("PUBSUB", "SHARDNUMSUB", channel))[1];
    await expect.poll(subscribers).toBe(room === shared.room ? 2 : 1);
  }
  expect(masters.size).toBe(3);
});

test("a room that is moved to another master is subscribed to there", async () => {
  const open = backend.fresh("moved");
  const nodes = [await startLocalNode(await open()), await startLocalNode(await open())];
  const { room, spectator, fire } = await startHunt(nodes.map((node) => node.url));
  const key = `moved:{${room}}:log`;
  const source = await backend.redis.ownerOf(key);
  const target = (await backend.redis.masters()).find((master) => master !== source);
  await backend.redis.moveSlot(key, target);

  await expect.poll(async () => (await target.send("PUBSUB", "SHARDNUMSUB", key))[1]).toBe(2);
  expect(await fire(0, 0)).toMatchObject({ results: ["hit"] });
  await spectator.next("hit");
});

test("a room that leaves its master and returns unseen is subscribed to again", async () => {
  const args = ["--redis-mode", "cluster", "--key-prefix", "back"];
  const node = await startNode({ redis: backend.redis.url, args });
  onTestFinished(node.stop);
  const host = await connectPeer(node.url);
  const key = `back:{${(await host.must("create", {})).view.room}}:log`;
  const home = await backend.redis.ownerOf(key);
  const away = (await backend.redis.masters()).find((master) => master !== home);
  const subscribers = async () => (await home.send("PUBSUB", "SHARDNUMSUB", key))[1];
  await expect.poll(subscribers).toBe(1);

  await node.kill("SIGSTOP");
  await backend.redis.moveSlot(key, away);
  await backend.redis.settled();
  await backend.redis.moveSlot(key, home);
  await backend.redis.settled();
  expect(await subscribers()).toBe(0);
  await node.kill("SIGCONT");

  await expect.poll(subscribers).toBe(1);
});

test("a Cluster that is taken for a single Redis is named as such", async () => {
  const child = runCommand(["serve", "--port", "0", "--redis", backend.redis.url]);
  expect(await child.exited).toBe(1);
  expect(child.output()).toMatch(
    /^Redis at \S+ is part of a Cluster. Add --redis-mode cluster.\n$/,
  );
});

test("with --wait-replicas, only the rooms of a master without its replica are unavailable", async () => {
  await backend.redis.settled();
  const store = await backend.fresh("wait", { waitReplicas: 1 })();
  onTestFinished(() => store.close());
  const append = (room, after) =>
    store.logs.append(room, { after, entry: `${room.repeat(6)}[]`, ttlMs: 60_000 });
  const [held, other] = await Promise.all(
    ["a", "b"].map((room) => backend.redis.ownerOf(`{${room}}`)),
  );
  expect(held).not.toBe(other);
  const release = await holdBack(await backend.redis.replicaOf(held));

  await expect(append("a", null)).rejects.toThrow("Only 0 of the 1 replicas");
  await expect(store.logs.read("a", 0)).rejects.toThrow("Only 0 of the 1 replicas");
  expect(await append("b", null)).toBe(true);
  expect(await store.logs.reserveCode("{b}", "CODE", 60_000)).toBe("CODE");
  await release();
  await expect.poll(() => store.logs.read("a", 0).catch(String)).toEqual(["aaaaaa[]"]);
});
