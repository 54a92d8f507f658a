/** Connects to one Redis, through Sentinel, or to a Cluster, with clients that fail fast and never give up. */
import type { ConnectionOptions } from "node:tls";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import { StartError } from "../../ops/start-error.ts";
import type { Credentials, RedisAddress, Server } from "./address.ts";
import { findHandshakeFault, tlsOptionsFor } from "./tls.ts";

export interface ClientOptions {
  mode: "single" | "sentinel" | "cluster";
  /** The name under which the Sentinels know the master. */
  masterName?: string;
  /** By default those of the address. */
  sentinelCredentials?: Credentials;
  /** The certificates of the authorities to trust in place of the usual ones, as PEM. */
  ca?: string;
}

export interface Clients {
  commands: Redis | Cluster;
  /** A Cluster client keeps its own connections for subscribing, so there the two are one. */
  subscriber: Redis | Cluster;
}

const START_TIMEOUT_MS = 8000;
/** A Sentinel that is silent for this long is passed over for the next. */
const SENTINEL_TIMEOUT_MS = 1500;

const CONNECTION = {
  connectTimeout: 4000,
  // Drops a connection that has gone silent, and with it the commands that would pile up behind.
  socketTimeout: 4000,
  maxRetriesPerRequest: 0,
  // A demoted master refuses writes, and its name may by now lead to the new one.
  reconnectOnError: (error) => error.message.startsWith("READONLY"),
} satisfies RedisOptions;

const FAIL_FAST = { lazyConnect: true, enableOfflineQueue: false } as const;

function retryDelayMs(attempt: number): number {
  return Math.min(attempt * 100, 1000);
}

export async function connectClients(
  address: RedisAddress,
  options: ClientOptions,
): Promise<Clients> {
  const clients =
    options.mode === "cluster" ? clusterClient(address, options) : masterClients(address, options);
  const { commands, subscriber } = clients;
  /** Those that were given, and the members of a Cluster as they are found. */
  const servers = [...address.servers];
  const note = ({ options: { host = "", port = 0 } }: Redis): number =>
    servers.push({ host, port });
  commands.on("+node", note);
  try {
    for (const client of new Set([commands, subscriber])) await connect(client);
    if (commands instanceof Cluster)
      await Promise.all(commands.nodes("master").map((master) => master.ping()));
    commands.off("+node", note);
    return clients;
  } catch (error) {
    disconnectClients(clients);
    // Of a Sentinel or a member whose handshake fails, ioredis says only that it is closed.
    const handshakes = servers.flatMap((server) => {
      const tls = tlsFor(address, options, server.host);
      return tls ? findHandshakeFault(server, tls) : [];
    });
    const fault = (await Promise.all(handshakes)).find((each) => each !== null);
    throw new StartError(
      `Cannot use Redis at ${address.label}: ${fault ?? causeOf(error as Error, address, options)}`,
    );
  }
}

function causeOf(
  error: NodeJS.ErrnoException,
  address: RedisAddress,
  { masterName = "" }: ClientOptions,
): string {
  const cause = (error.message || (error.code ?? "no answer")).replace(
    /^All sentinels are unreachable\. Retrying[^.]*\.( Last error:)?/,
    `No Sentinel gives the address of "${masterName}".`,
  );
  const mayNeedTls = !address.options.tls && /ECONNRESET|Connection is closed/.test(cause);
  return mayNeedTls ? `${cause} (if it needs TLS, use rediss://)` : cause;
}

export function disconnectClients({ commands, subscriber }: Clients): void {
  for (const client of new Set([commands, subscriber])) client.disconnect();
}

/** One write for the commands of each turn of the event loop, at less cost than auto-pipelining. */
class BatchingRedis extends Redis {
  override sendCommand(...args: Parameters<Redis["sendCommand"]>): unknown {
    if (this.status === "ready" && this.stream.writableCorked === 0) {
      const { stream } = this;
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...args);
  }
}

function masterClients(address: RedisAddress, options: ClientOptions): Clients {
  const where =
    options.mode === "sentinel"
      ? sentinelOptions(address, options)
      : { ...address.options, tls: tlsFor(address, options, address.options.host ?? null) };
  const common = { ...where, ...CONNECTION, ...FAIL_FAST, retryStrategy: retryDelayMs };
  const commands = new BatchingRedis(common);
  const subscriber = new Redis({ ...common, autoResubscribe: false });
  // A subscriber writes nothing, so it would never notice that its server has been demoted.
  commands.on("ready", () => {
    if (subscriber.status === "ready") subscriber.disconnect(true);
  });
  return { commands, subscriber };
}

function sentinelOptions(
  address: RedisAddress,
  options: ClientOptions,
): Omit<RedisOptions, "replyMapping"> {
  const { username, password, db } = address.options;
  const { masterName: name, sentinelCredentials = { username, password } } = options;
  const tls = tlsFor(address, options, null);
  return {
    ...{ username, password, db, name, sentinels: [...address.servers] },
    ...{ tls, sentinelTLS: tls, enableTLSForSentinelMode: tls !== undefined },
    sentinelUsername: sentinelCredentials.username,
    sentinelPassword: sentinelCredentials.password,
    sentinelCommandTimeout: SENTINEL_TIMEOUT_MS,
    sentinelRetryStrategy: retryDelayMs,
    sentinelReconnectStrategy: retryDelayMs,
    // Leaves the old master as soon as a Sentinel announces the new one.
    failoverDetector: true,
  };
}

function clusterClient(address: RedisAddress, options: ClientOptions): Clients {
  const { username, password, db } = address.options;
  if (db) throw new StartError("Redis Cluster has only database 0.");
  const memberAt = ({ host, port }: Server): Server & RedisOptions => {
    return { host, port, tls: tlsFor(address, options, host) };
  };
  const startupNodes = address.servers.map(memberAt);
  const cluster = new Cluster(startupNodes, {
    ...FAIL_FAST,
    redisOptions: { username, password, ...CONNECTION },
    clusterRetryStrategy: retryDelayMs,
    // A certificate names the host, not the address that it resolves to.
    dnsLookup: (name, callback) => callback(null, name),
    // The one place at which a member that ioredis discovers can be given options of its own.
    natMap(key) {
      const colon = key.lastIndexOf(":");
      return memberAt({ host: key.slice(0, colon), port: Number(key.slice(colon + 1)) });
    },
    slotsRefreshInterval: 5000,
    shardedSubscribers: true,
    shardedSubscriberHealthCheckInterval: 5000,
  });
  // Once it has lost every member, ioredis dials only this list, so the members are kept in it.
  cluster.on("refresh", () => {
    const members = cluster
      .nodes()
      .map(({ options: { host = "", port = 0 } }) => memberAt({ host, port }));
    if (members.length > 0) startupNodes.splice(address.servers.length, Infinity, ...members);
  });
  return { commands: cluster, subscriber: cluster };
}

function tlsFor(
  address: RedisAddress,
  { ca }: ClientOptions,
  host: string | null,
): ConnectionOptions | undefined {
  return (
    address.options.tls &&
    tlsOptionsFor(
      host,
      address.servers.map((each) => each.host),
      ca,
    )
  );
}

/** Fails with the first error, which names the cause; `connect` says only that it was closed. */
function connect(client: Redis | Cluster): Promise<void> {
  let timer: NodeJS.Timeout;
  return new Promise<void>((resolve, reject) => {
    timer = setTimeout(() => reject(new Error("it is not ready")), START_TIMEOUT_MS);
    // These stay, because ioredis prints an error that nobody listens for.
    client.on("error", (error: Error & { lastNodeError?: Error }) => {
      reject(error.lastNodeError ?? error);
    });
    client.connect().then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}
