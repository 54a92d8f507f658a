/** The system under test: three nodes behind a load balancer, on one Redis, Sentinel or a Cluster. */
import { createClient } from "redis";
import { startCluster } from "../../support/cluster.ts";
import { startNode } from "../../support/node-process.ts";
import { freePort } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";
import { startLoadBalancer } from "./load-balancer.ts";
import { startRedisProxy } from "./redis-proxy.ts";
import { startSentinelStore } from "./sentinel.ts";

/** With a small heap, a node that queues work without bound crashes, which fails the run. */
const CAPPED_HEAP = { NODE_OPTIONS: "--max-old-space-size=128" };
const FLAGS = ["--rate-limits", "off", "--bot-delay-ms", "15"];
const ERROR_LEVEL = /"level":(50|60|"error"|"fatal")/;

const STORES = {
  single: startSingleStore,
  sentinel: startSentinelStore,
  cluster: startClusterStore,
};

export async function deploy({ mode, seed, waitReplicas = 0 }) {
  const store = await STORES[mode]();
  const flags = ["--redis-mode", mode, "--wait-replicas", `${waitReplicas}`, ...FLAGS];
  const nodes = await Promise.all([0, 1, 2].map(() => startRestartableNode(store.nodesUrl, flags)));
  const balancer = await startLoadBalancer(nodes, seed);
  async function stop() {
    balancer.stop();
    await Promise.all(nodes.map((node) => node.end("SIGKILL")));
    await store.stop();
  }
  return { ...store, mode, nodes, balancer, stop };
}

async function startSingleStore() {
  const redis = await startRedis({ appendfsync: "always" });
  reuseConnection(redis);
  const redisProxy = await startRedisProxy(redis.port);
  const stop = () => Promise.all([redisProxy.stop(), redis.stop()]);
  return {
    redis,
    redisProxy,
    url: redis.url,
    nodesUrl: redisProxy.url,
    masters: async () => [redis],
    stop,
  };
}

async function startClusterStore() {
  const cluster = await startCluster({
    // A stalled machine must not cause a crash failover that the auditor was not told of.
    "cluster-replica-no-failover": "yes",
    // Once allowed to, a replica takes over however long its replication was held back.
    "cluster-replica-validity-factor": 0,
  });
  cluster.servers.forEach(reuseConnection);
  const { url, masters, stop } = cluster;
  return { cluster, url, nodesUrl: url, masters, stop };
}

async function startRestartableNode(redis, flags) {
  const [port, metricsPort] = [await freePort(), await freePort()];
  const args = [...flags, "--metrics-port", `${metricsPort}`];
  const processes = [];
  const crashes = [];

  const node = {
    port,
    url: `http://127.0.0.1:${port}`,
    isUp: false,
    async start() {
      const child = await startNode({ redis, port, args, env: CAPPED_HEAP });
      processes.push(child);
      node.isUp = true;
      void child.exited.then((status) => {
        if (node.isUp) crashes.push(`A node ended by itself (${status}):\n${child.output()}`);
      });
    },
    signal: (signal) => processes.at(-1).kill(signal),
    /** Gives the exit status, or the signal that ended it. */
    end(signal) {
      node.isUp = false;
      return node.signal(signal);
    },
    /** Crashes and logged errors. No injected fault should cause either. */
    errors() {
      const lines = processes.flatMap((child) => child.output().split("\n"));
      return [...crashes, ...lines.filter((line) => ERROR_LEVEL.test(line))];
    },
    async residentBytes() {
      const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
      return Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)[1]);
    },
  };
  await node.start();
  return node;
}

/**
 * Makes the server's `send` reuse one connection, since these tests poll too often to open one for
 * each command. It reconnects after the server has been killed.
 */
function reuseConnection(server) {
  let connecting = null;
  async function open() {
    const client = createClient({ url: server.url, socket: { reconnectStrategy: false } });
    return client.on("error", () => (connecting = null)).connect();
  }
  server.send = async (...command) => {
    const client = await (connecting ??= open());
    return client.sendCommand(command.map(String));
  };
}
