/**
 * Checks that each node subscribes to its rooms again after a fault. A node that did not would
 * still pass the audit, since it polls its logs every few seconds, but each move would be slow.
 */
import { connect } from "../../../client/sdk/index.ts";
import { waitUntil } from "../wait-until.ts";
import { logKeyOf } from "./logs.ts";

/**
 * Watches half of the running rooms from every node. The rest stay only on their players' nodes.
 */
export async function watchFromEveryNode({ nodes, pool, cluster, masters }) {
  const inPlay = [...pool.rooms].flatMap(({ game }) => game.code ?? []);
  const codes = inPlay.filter((_, index) => index % 2 === 0);
  const clients = nodes.map(({ url }) => connect(url, { transports: ["websocket"] }));
  await Promise.all(clients.flatMap((client) => codes.map((code) => client.watch(code))));

  async function allNodesSubscribe(key) {
    const master = cluster ? await cluster.ownerOf(key) : (await masters())[0];
    const [, subscribers] = await master.send("PUBSUB", "SHARDNUMSUB", key);
    return subscribers >= nodes.length || (await master.send("EXISTS", key)) === 0;
  }
  return {
    async subscribedAgain() {
      for (const key of codes.map(logKeyOf)) {
        await waitUntil(`every node subscribes to ${key}`, () => allNodesSubscribe(key));
      }
    },
    close: () => clients.forEach((client) => client.close()),
  };
}
