import { expect, onTestFinished, test } from "vitest";
import { makeCertificate } from "../../support/certificate.ts";
import { runCommand, startNode } from "../../support/node-process.ts";
import { startHunt } from "../../support/peer.ts";
import { freePort } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";
import {
  holdBack,
  startReplicated,
  startSentinel,
  untilReplicated,
} from "../../support/replicas.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

async function refusalOf(...args) {
  const child = runCommand(["serve", "--port", "0", ...args]);
  expect(await child.exited).toBe(1);
  return child.output();
}

test("through a crash with replication held back, and a planned failover, nothing seen is lost", async () => {
  const requirepass = "data-s3cret";
  const { master, replicas } = await started(startReplicated({ settings: { requirepass } }));
  const config = [`sentinel auth-pass mymaster ${requirepass}`];
  const sentinel = await started(
    startSentinel(master.port, { config, settings: { requirepass: "own" } }),
  );
  const options = {
    redis: `redis://:${requirepass}@127.0.0.1:${await freePort()},127.0.0.1:${sentinel.port}`,
    args: ["--redis-mode", "sentinel", "--wait-replicas", "1", "--rate-limits", "off"],
    env: { REDIS_SENTINEL_AUTH: "own" },
  };
  const nodes = await Promise.all([0, 1].map(() => started(startNode(options))));
  const { room, spectator, fire } = await startHunt(nodes.map(({ url }) => url));
  const fireUntilStored = (col) =>
    expect
      .poll(async () => (await fire(5, col, { id: `${col}` })).results, { timeout: 90_000 })
      .toEqual(["miss"]);
  const masterPort = async () =>
    Number((await sentinel.send("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "mymaster"))[1]);
  await fireUntilStored(0);

  const release = await holdBack(replicas[0], requirepass);
  expect((await fire(0, 0)).error.code).toBe("unavailable");
  await master.kill();
  await release();
  await expect.poll(masterPort, { timeout: 60_000 }).toBe(replicas[0].port);
  await master.start();
  await master.send("REPLICAOF", "127.0.0.1", replicas[0].port);
  await untilReplicated(replicas[0], 1);
  await fireUntilStored(1);

  const askForFailover = () => sentinel.send("SENTINEL", "FAILOVER", "mymaster").catch(String);
  await expect.poll(askForFailover, { timeout: 60_000 }).toBe("OK");
  for (const col of [2, 3]) await fireUntilStored(col);
  await expect.poll(masterPort).toBe(master.port);
  await replicas[0].send("REPLICAOF", "127.0.0.1", master.port);
  await fireUntilStored(4);

  // The spectator's node may find the new master later than the hunter's.
  await expect.poll(() => spectator.codeOf("watch", { room }), { timeout: 90_000 }).toBe("ok");
  const { view } = await spectator.must("watch", { room });
  expect(view.seats[1].shots.map(({ row, col }) => `${row},${col}`)).toEqual([
    "5,0",
    "5,1",
    "5,2",
    "5,3",
    "5,4",
  ]);
  expect(spectator.received.filter(({ type }) => ["view", "hit"].includes(type))).toEqual([]);
  for (const node of nodes) expect(node.output()).not.toContain("s3cret");
}, 300_000);

test("a node plays through a Sentinel over TLS, and says what is wrong with its settings", async () => {
  const { cert, key } = makeCertificate(temporaryFolder());
  const tlsOn = (port) => ({
    "tls-port": port,
    "tls-cert-file": cert,
    "tls-key-file": key,
    "tls-ca-cert-file": cert,
    "tls-auth-clients": "no",
  });
  const [masterPort, sentinelPort] = [await freePort(), await freePort()];
  await started(startRedis(tlsOn(masterPort)));
  const settings = { ...tlsOn(sentinelPort), "tls-replication": "yes" };
  const sentinel = await started(startSentinel(masterPort, { settings }));
  const [redis, mode, ca] = [
    `rediss://localhost:${sentinelPort}`,
    ["--redis-mode", "sentinel"],
    ["--redis-ca", cert],
  ];

  const node = await started(startNode({ redis, args: [...mode, ...ca] }));
  expect(await (await startHunt(node.url)).fire(0, 0)).toMatchObject({ results: ["hit"] });

  expect(
    await Promise.all([
      refusalOf("--redis", sentinel.url),
      refusalOf("--redis", redis, ...mode),
      refusalOf("--redis", redis, ...mode, ...ca, "--redis-master", "other"),
    ]),
  ).toEqual([
    expect.stringContaining("is a Sentinel. Add --redis-mode sentinel."),
    expect.stringMatching(/self.signed.*--redis-ca/),
    expect.stringContaining('No Sentinel gives the address of "other".'),
  ]);
});
