/** Checks at start that a Redis can keep games. It asks INFO, since hosted ones refuse CONFIG. */
import { Cluster, type Redis } from "ioredis";
import { StartError } from "../../ops/start-error.ts";

const OLDEST_VERSION = 7;

/** Throws if it cannot, and otherwise gives the warnings. */
export async function inspect(
  client: Redis | Cluster,
  label: string,
  waitReplicas: number,
): Promise<string[]> {
  const isCluster = client instanceof Cluster;
  const warnings = new Set<string>();
  for (const master of isCluster ? client.nodes("master") : [client]) {
    const info = await readInfo(master, label);
    const version = info.get("redis_version") ?? "unknown";
    if (parseInt(version) < OLDEST_VERSION) {
      throw new StartError(`Redis at ${label} is too old: ${version}, and 7.0 or later is needed.`);
    }
    // Valkey calls it `server_mode`.
    if ((info.get("redis_mode") ?? info.get("server_mode")) === "sentinel") {
      throw new StartError(`Redis at ${label} is a Sentinel. Add --redis-mode sentinel.`);
    }
    if (!isCluster && info.get("cluster_enabled") === "1") {
      throw new StartError(`Redis at ${label} is part of a Cluster. Add --redis-mode cluster.`);
    }
    if (!isCluster && info.get("role") === "slave") {
      throw new StartError(`Redis at ${label} is a replica. Give the address of its master.`);
    }
    const replicas = Number(info.get("connected_slaves"));
    if (replicas < waitReplicas) {
      warnings.add(
        `A master has ${replicas} of the ${waitReplicas} replicas that --wait-replicas needs. Its games are unavailable until it has them.`,
      );
    }
    if (info.get("aof_enabled") === "0") {
      warnings.add(
        "Redis has no append-only file, so its restart loses shots. Set appendonly yes.",
      );
    }
    const policy = info.get("maxmemory_policy") ?? "noeviction";
    if (policy !== "noeviction") {
      warnings.add(`Redis may evict live games (${policy}). Set maxmemory-policy noeviction.`);
    }
  }
  return [...warnings];
}

export async function readInfo(client: Redis, label: string): Promise<Map<string, string>> {
  try {
    const lines = (await client.info()).matchAll(/^(\w+):(.*)$/gm);
    return new Map(Array.from(lines, ([, name = "", value = ""]) => [name, value]));
  } catch (error) {
    throw new StartError(`Cannot use Redis at ${label}: ${(error as Error).message}`);
  }
}
