/**
 * Waits until replicas have what a node has written or read. `WAIT` blocks its connection and covers
 * only that connection's writes, so each master gets a connection for this alone. One round checks
 * that the values are on that very server, makes a write that follows them in the replication
 * stream, and waits for that write. Requests that arrive during a round share the next.
 */
import { Cluster, Command, type Redis, type RedisOptions } from "ioredis";
import type { Keys } from "./keys.ts";

/** A command that reads a value, and how the value must start. Null checks nothing. */
export type Check = {
  command: [name: string, ...args: (string | number)[]];
  prefix: string;
} | null;

interface Request {
  key: string;
  check: Check;
  resolve: () => void;
  reject: (error: Error) => void;
}

interface Master {
  connection: Redis;
  waiting: Request[];
  isBusy: boolean;
}

/** Two rounds fit into the 2 s that a call to the store may take. */
const WAIT_MS = 800;
const MARKER_MS = 1000;

/** A round must never move to a new connection, on which `WAIT` would succeed at once. */
const ONE_CONNECTION = {
  lazyConnect: true,
  enableOfflineQueue: true,
  retryStrategy: null,
  reconnectOnError: null,
  sentinelRetryStrategy: () => null,
  failoverDetector: false,
} satisfies RedisOptions;

export class Replication {
  readonly #client: Redis | Cluster;
  readonly #keys: Keys;
  readonly #replicas: number;
  /** By address on a Cluster, and otherwise under "". */
  readonly #masters = new Map<string, Master>();

  constructor(client: Redis | Cluster, keys: Keys, replicas: number) {
    this.#client = client;
    this.#keys = keys;
    this.#replicas = replicas;
  }

  /** Resolves when enough replicas have all that the key's master holds, and the check has held. */
  confirm(key: string, check: Check): Promise<void> {
    return new Promise((resolve, reject) => {
      const master = this.#masterOf(key);
      master.waiting.push({ key, check, resolve, reject });
      if (master.isBusy) return;
      master.isBusy = true;
      // The other rooms of the same batch are a few promises behind.
      setImmediate(() => void this.#serve(master));
    });
  }

  close(): void {
    for (const { connection } of this.#masters.values()) connection.disconnect();
  }

  #masterOf(key: string): Master {
    const client = this.#client;
    const isCluster = client instanceof Cluster;
    const address = isCluster ? client.slots[new Command("get", [key]).getSlot()]?.[0] : "";
    const known = this.#masters.get(address ?? "");
    if (known) return known;

    const template = isCluster
      ? client
          .nodes()
          .find(({ options }) => `${options.host ?? ""}:${options.port ?? ""}` === address)
      : client;
    if (!template || address === undefined) throw new Error("The key's master is not known.");
    const master = { connection: template.duplicate(ONE_CONNECTION), waiting: [], isBusy: false };
    master.connection.on("error", () => undefined).on("end", () => this.#forget(master));
    this.#masters.set(address, master);
    return master;
  }

  async #serve(master: Master): Promise<void> {
    while (master.waiting.length > 0) {
      const requests = master.waiting.splice(0);
      try {
        await this.#runRound(master.connection, requests);
      } catch (error) {
        for (const { reject } of [...requests, ...master.waiting.splice(0)]) reject(error as Error);
        // The server may have stopped being the master, which only a new connection finds out.
        this.#forget(master);
        master.connection.disconnect();
      }
    }
    master.isBusy = false;
  }

  async #runRound(connection: Redis, requests: Request[]): Promise<void> {
    const values = requests.map(({ check }) =>
      check ? connection.call(...check.command).catch(() => null) : null,
    );
    const marker = this.#keys.replicationMarker(requests[0]?.key ?? "");
    const [, count] = await Promise.all([
      connection.set(marker, 1, "PX", MARKER_MS),
      connection.wait(this.#replicas, WAIT_MS),
    ]);
    if (count < this.#replicas) {
      throw new Error(
        `Only ${count} of the ${this.#replicas} replicas that --wait-replicas needs answered.`,
      );
    }
    for (const [index, { check, resolve, reject }] of requests.entries()) {
      const value = await values[index];
      if (!check || (typeof value === "string" && value.startsWith(check.prefix))) resolve();
      else reject(new Error("A value moved or was lost before its replication was confirmed."));
    }
  }

  #forget(master: Master): void {
    for (const [address, each] of this.#masters) if (each === master) this.#masters.delete(address);
  }
}
