/** A load balancer with no sticky sessions: each connection goes to a random node that is up. */
import { seededRandom } from "../../../shared/game/random.ts";
import { startTcpProxy } from "./tcp-proxy.ts";

export async function startLoadBalancer(nodes, seed) {
  const waiting = new Map();
  const random = seededRandom(seed);
  const proxy = await startTcpProxy((connection) => {
    const up = nodes.filter((node) => node.isUp);
    const node = up[random(up.length)] ?? nodes[0];
    connection.port = node.port;
    connection.onRequest = () => waiting.get(node)?.();
  });
  return {
    url: `http://127.0.0.1:${proxy.port}`,
    /** Resolves as soon as a client's message has been passed to the node. */
    messageTo: (node) => new Promise((resolve) => waiting.set(node, resolve)),
    stop: proxy.stop,
  };
}
