/** A master, two replicas and three Sentinels, as in deploy/compose.sentinel.yaml. */
import { startReplicated, startSentinel } from "../../support/replicas.ts";
import { waitUntil } from "../wait-until.ts";

/** By default a Sentinel takes up to 18 s to make a replica of an old master. A restart resets this. */
export function shortenPeriods(sentinel) {
  return sentinel.send("SENTINEL", "DEBUG", "info-period", 1000, "publish-period", 500);
}

export async function startSentinelStore() {
  const {
    master: first,
    servers,
    stop,
  } = await startReplicated({ replicas: 2, settings: { appendfsync: "always" } });
  const config = ["sentinel down-after-milliseconds mymaster 3000"];
  const sentinels = await Promise.all(
    [0, 1, 2].map(() => startSentinel(first.port, { quorum: 2, config })),
  );
  for (const sentinel of sentinels) await shortenPeriods(sentinel);
  const ask = (sentinel, question) => sentinel.send("SENTINEL", question, "mymaster");

  async function master(sentinel = sentinels[0]) {
    const [, port] = await ask(sentinel, "GET-MASTER-ADDR-BY-NAME");
    return servers.find((server) => server.port === Number(port));
  }

  async function findSettled() {
    const [current, ...others] = await Promise.all(sentinels.map(master));
    const online = (await current.send("INFO", "replication")).match(/state=online/g) ?? [];
    // A Sentinel can promote only a replica that it has found, and needs the others' votes.
    const infos = await Promise.all(sentinels.map((sentinel) => sentinel.send("INFO", "sentinel")));
    const isSettled =
      others.every((each) => each === current) &&
      online.length === 2 &&
      infos.every((info) => /status=ok,.*slaves=2,sentinels=3/.test(info));
    return isSettled && [current, ...servers.filter((server) => server !== current)];
  }

  /** Gives the master, and then its replicas. */
  const settled = () => waitUntil("the Sentinels agree", () => findSettled().catch(() => false));
  await settled();
  return {
    sentinel: { sentinels, master, settled },
    nodesUrl: sentinels.map(({ url }) => url).join(),
    masters: async () => [await master()],
    stop: () => Promise.all([stop(), ...sentinels.map((sentinel) => sentinel.stop())]),
  };
}
