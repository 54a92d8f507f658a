/** A Redis of the node's own, which keeps its data in a folder and listens on no port. */
import { createHash } from "node:crypto";
import { mkdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import type { Logger } from "pino";
import { lock } from "proper-lockfile";
import { StartError } from "../../ops/start-error.ts";
import type { RedisAddress } from "./address.ts";
import { readInfo } from "./inspection.ts";
import { restoreDump, stopUnreachable, trimZeros } from "./private-data.ts";
import { spawnRedis } from "./program.ts";

// macOS allows a socket's path 104 bytes, and Linux 108.
const LONGEST_SOCKET_PATH = 100;
const POLL_MS = 50;
const LOCK_RETRIES = { retries: { retries: 100, minTimeout: 100, maxTimeout: 300 } };

export { findRedisProgram } from "./program.ts";

export class PrivateRedis {
  readonly folder: string;
  readonly address: RedisAddress;
  readonly #program: string;
  readonly #socket: string;
  readonly #logger: Logger;
  #starting: Promise<void> | null = null;

  constructor(program: string, dataDir: string, logger: Logger) {
    this.#logger = logger;
    this.#program = program;
    this.folder = resolve(dataDir, "redis");
    makePrivateFolder(this.folder);
    this.#socket = socketFor(this.folder);
    this.address = { options: { path: this.#socket }, servers: [], label: this.#socket };
  }

  /** Starts the server, unless it outlived an earlier run or another node has started it. */
  ensureRunning(): Promise<void> {
    return (this.#starting ??= this.#locked(() => this.#start()).finally(() => {
      this.#starting = null;
    }));
  }

  /** Stops the server, unless another node still uses it. */
  stop(): Promise<void> {
    return this.#locked(async () => {
      const client = await this.#connect();
      if (!client) return;
      const info = await readInfo(client, this.#socket);
      // The server answers SHUTDOWN by closing the connection, which ioredis takes for an error.
      if (info.get("connected_clients") === "1") await client.shutdown().catch(() => undefined);
      client.disconnect();
    });
  }

  async #start(): Promise<void> {
    let client = await this.#connect();
    if (!client) {
      const pidfile = join(this.folder, "redis.pid");
      await stopUnreachable(pidfile, this.#socket, this.#logger);
      restoreDump(this.folder, this.#logger);
      trimZeros(this.folder, this.#logger);
      const checkRunning = spawnRedis(this.#program, join(this.folder, "redis.log"), {
        ...{ port: "0", unixsocket: this.#socket, unixsocketperm: "600" },
        ...{ dir: this.folder, pidfile },
        ...{ appendonly: "yes", appendfsync: "always", save: "" },
      });
      while (!(client = await this.#connect())) {
        checkRunning();
        await sleep(POLL_MS);
      }
    }
    client.disconnect();
  }

  /** Waits while the server loads its data. Null if it is not running. */
  async #connect(): Promise<Redis | null> {
    const client = new Redis({ path: this.#socket, lazyConnect: true, retryStrategy: null });
    client.on("error", () => undefined);
    return client.connect().then(
      () => client,
      () => null,
    );
  }

  /** Two servers on one append-only file would corrupt it. */
  async #locked(work: () => Promise<void>): Promise<void> {
    const options = { ...LOCK_RETRIES, onCompromised: () => undefined };
    const release = await lock(this.folder, options).catch((error: unknown) => {
      throw new StartError(`Cannot lock ${this.folder}: ${(error as Error).message}`);
    });
    try {
      await work();
    } finally {
      await release();
    }
  }
}

function socketFor(folder: string): string {
  const beside = join(folder, "redis.sock");
  if (Buffer.byteLength(beside) <= LONGEST_SOCKET_PATH) return beside;
  const digest = createHash("sha256").update(folder).digest("hex").slice(0, 16);
  const shorter = join(tmpdir(), `battleship-${digest}`);
  makePrivateFolder(shorter);
  if (statSync(shorter).uid !== process.getuid?.()) {
    throw new StartError(`${shorter} belongs to another user. Choose a shorter --data-dir.`);
  }
  return join(shorter, "redis.sock");
}

/** Whoever can read it can read every hidden fleet. */
function makePrivateFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new StartError(`Cannot make the data folder: ${(error as Error).message}`);
  }
}
