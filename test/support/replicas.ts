/** A real master with replicas, and Sentinels that watch them, on loopback. */
import { setTimeout as sleep } from "node:timers/promises";
import { startRedis } from "./redis.ts";

const infoOf = (server) => server.send("INFO", "replication");

/** Until that many replicas acknowledge the master's writes. */
export async function untilReplicated(master, count) {
  const online = async () => (await infoOf(master)).match(/state=online,offset=[1-9]/g)?.length;
  // Without Vitest's own polling, because a benchmark uses this too.
  for (const giveUpAt = Date.now() + 60_000; Date.now() < giveUpAt; await sleep(50)) {
    if ((await online().catch(() => null)) === count) return;
  }
  throw new Error(`The master never had ${count} replicas in step.`);
}

/** Stops a replica from receiving anything. Gives the function that lets it catch up. */
export async function holdBack(replica, password = "") {
  await replica.send("CONFIG", "SET", "masterauth", "held back");
  await replica.send("CLIENT", "KILL", "TYPE", "master");
  return () => replica.send("CONFIG", "SET", "masterauth", password);
}

export async function startReplicated({ replicas: count = 1, settings = {} } = {}) {
  const all = {
    "repl-diskless-sync-delay": 0,
    "repl-ping-replica-period": 1,
    ...(settings.requirepass && { masterauth: settings.requirepass }),
    ...settings,
  };
  const servers = await Promise.all(Array.from({ length: count + 1 }, () => startRedis(all)));
  const [master, ...replicas] = servers;
  for (const replica of replicas) await replica.send("REPLICAOF", "127.0.0.1", master.port);
  await untilReplicated(master, count);
  const stop = async () => void (await Promise.all(servers.map((server) => server.stop())));
  return { url: master.url, master, replicas, servers, send: master.send, stop };
}

/** `config` has further lines of sentinel.conf. */
export function startSentinel(masterPort, { quorum = 1, config = [], settings = {} } = {}) {
  return startRedis({ appendonly: "no", ...settings }, [
    `sentinel monitor mymaster 127.0.0.1 ${masterPort} ${quorum}`,
    "sentinel down-after-milliseconds mymaster 2000",
    "sentinel failover-timeout mymaster 5000",
    ...config,
  ]);
}
