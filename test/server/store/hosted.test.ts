/** Redis as hosts and administrators hand it out: restricted, behind one address, or in members with names. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { readRedisUrls } from "../../../server/store/redis/address.ts";
import { openRedisStore } from "../../../server/store/redis/store.ts";
import { startTcpProxy } from "../../faults/deployment/tcp-proxy.ts";
import { makeCertificate } from "../../support/certificate.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { freePort } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";
import { startReplicated } from "../../support/replicas.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

async function openStore(urls, options = {}) {
  const warnings = [];
  const logger = pino({ level: "warn" }, { write: (line) => warnings.push(JSON.parse(line).msg) });
  const store = await openRedisStore(readRedisUrls(urls), {
    mode: "single",
    keyPrefix: "game",
    logger,
    ...options,
  });
  onTestFinished(() => store.close());
  return { ...store, warnings };
}

let tags = 100_000;

/** Appends until the reader hears a publication, which no read of the log can stand in for. */
async function expectPublication(writer, reader, room = "ROOM") {
  const heard = [];
  const listener = { onEntry: (entry) => heard.push(entry), onPresence() {}, onSubscribed() {} };
  const stop = reader.feed.subscribe(room, listener);
  await expect
    .poll(async () => {
      const after = (await writer.logs.read(room, 0)).at(-1)?.slice(0, 6) ?? null;
      await writer.logs.append(room, { after, entry: `${tags++}[]`, ttlMs: 60_000 });
      return heard.length;
    })
    .toBeGreaterThan(0);
  return stop;
}

async function startWithUser(...rights) {
  const redis = await started(startRedis());
  await redis.send("ACL", "SETUSER", "game", "on", ">pw", "~game:*", "+@all", ...rights);
  return { redis, url: `redis://game:pw@127.0.0.1:${redis.port}` };
}

test.each([
  [[], "Grant its user &game:*."],
  [["&*", "-@pubsub"], "Grant its user +@pubsub &game:*."],
])("a user with the rights %j is told what is missing", async (rights, grant) => {
  const { warnings } = await openStore((await startWithUser(...rights)).url);
  expect(warnings).toEqual([expect.stringContaining(grant)]);
});

test("where there is no sharded pub/sub, plain pub/sub carries the entries", async () => {
  const { url } = await startWithUser("&game:*", "-ssubscribe", "-spublish", "-pubsub|shardnumsub");
  const [a, b] = [await openStore(url), await openStore(url)];
  expect(a.warnings).toEqual([expect.stringContaining("plain pub/sub is used")]);
  await expectPublication(a, b);
});

test("a node is ready only while it could store a shot", async () => {
  const { redis, url } = await startWithUser("&game:*");
  const node = await startLocalNode(await openStore(url));
  const status = async () => (await fetch(`${node.url}/readyz`)).status;
  const faults = [
    [
      ["ACL", "SETUSER", "game", "-@scripting"],
      ["ACL", "SETUSER", "game", "+@scripting"],
    ],
    [
      ["CONFIG", "SET", "maxmemory", 1],
      ["CONFIG", "SET", "maxmemory", 0],
    ],
    [
      ["REPLICAOF", "127.0.0.1", await freePort()],
      ["REPLICAOF", "NO", "ONE"],
    ],
  ];
  for (const [cause, mend] of faults) {
    await expect.poll(status).toBe(200);
    await redis.send(...cause);
    expect(await status(), cause.join(" ")).toBe(503);
    await redis.send(...mend);
  }
});

test("a node whose clock is far from Redis's says so", async () => {
  const redis = await started(startRedis());
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
  const { warnings } = await openStore(redis.url).finally(() => vi.useRealTimers());
  await expect
    .poll(() => warnings)
    .toEqual([expect.stringMatching(/clock is 3\d{3} s ahead of Redis's/)]);
});

test("after a failover behind one address, subscribers follow to the new master", async () => {
  const { master, replicas } = await started(startReplicated());
  let target = master;
  const proxy = await started(startTcpProxy((connection) => (connection.port = target.port)));
  const store = await openStore(`redis://127.0.0.1:${proxy.port}`);
  await expectPublication(await openStore(master.url), store);

  target = replicas[0];
  await target.send("REPLICAOF", "NO", "ONE");
  await master.send("REPLICAOF", "127.0.0.1", target.port);
  await expect.poll(() => store.leases.exchange("ROOM", null)).toEqual([]);
  const subscribersOn = async (server) =>
    (await server.send("PUBSUB", "SHARDNUMSUB", "game:{ROOM}:log"))[1];
  await expect.poll(() => Promise.all([master, target].map(subscribersOn))).toEqual([0, 1]);
});

/** Masters without replicas. With `slots` null a member serves none. */
async function startSmallCluster(members) {
  const servers = [];
  for (const { slots, settings } of members) {
    const busPort = await freePort();
    const server = await started(
      startRedis({ "cluster-enabled": "yes", "cluster-port": busPort, ...settings }),
    );
    if (slots) await server.send("CLUSTER", "ADDSLOTSRANGE", ...slots);
    for (const other of servers)
      await other.send(
        "CLUSTER",
        "MEET",
        "127.0.0.1",
        settings?.["tls-port"] ?? server.port,
        busPort,
      );
    servers.push(server);
  }
  for (const server of servers)
    await expect
      .poll(() => server.send("CLUSTER", "INFO"))
      .toMatch(/cluster_state:ok[^]*cluster_slots_ok:16384/);
  return servers;
}

test("a node finds its Cluster again after an outage, though the address it was given is gone", async () => {
  const [seed, member] = await startSmallCluster([{ slots: null }, { slots: [0, 16383] }]);
  const store = await openStore(`redis://127.0.0.1:${await freePort()},${seed.url}`, {
    mode: "cluster",
  });
  await store.checkReady();
  await Promise.all([seed.kill(), member.kill()]);
  await expect(store.checkReady()).rejects.toThrow();
  await expect.poll(() => store.logs.read("ROOM", 0).catch(String)).toMatch(/isn't ready/);

  await member.start();
  await expect.poll(() => store.checkReady().catch(String)).toBeUndefined();
});

test("each member of a TLS Cluster may have a certificate of its own", async () => {
  const certificates = ["DNS:localhost", "IP:127.0.0.1"].map((name) =>
    makeCertificate(temporaryFolder(), name),
  );
  const ca = certificates.map(({ cert }) => readFileSync(cert, "utf8")).join("");
  const authority = join(temporaryFolder(), "ca.pem");
  writeFileSync(authority, ca);
  const members = [];
  for (const [index, { cert, key }] of certificates.entries()) {
    const settings = {
      ...{ "tls-port": await freePort(), "tls-cert-file": cert, "tls-key-file": key },
      ...{ "tls-ca-cert-file": authority, "tls-auth-clients": "no", "tls-cluster": "yes" },
    };
    members.push({ slots: index === 0 ? [0, 8191] : [8192, 16383], settings });
  }
  await startSmallCluster(members);
  const url = `rediss://localhost:${members[0].settings["tls-port"]}`;

  const [a, b] = [
    await openStore(url, { mode: "cluster", ca }),
    await openStore(url, { mode: "cluster", ca }),
  ];
  // These two rooms are in the slots 15495 and 3300.
  for (const room of ["a", "b"]) await expectPublication(a, b, room);
  const trustingOne = openStore(url, {
    mode: "cluster",
    ca: readFileSync(certificates[0].cert, "utf8"),
  });
  await expect(trustingOne).rejects.toThrow(/self.signed.*--redis-ca/);
});

test.each([
  ["redis://u:a,b@one:1,two", ["one:1", "two:6379"]],
  ["redis://u:a,b@one:1, redis://two:2,[::1]:3", ["one:1", "two:2", "::1:3"]],
])("%s is a list", (text, servers) => {
  const address = readRedisUrls(text);
  expect(address.servers.map(({ host, port }) => `${host}:${port}`)).toEqual(servers);
  expect(address.options).toMatchObject({ username: "u", password: "a,b" });
});

test.each(["redis://one,rediss://two", "redis://:a@one,redis://:b@two", "redis://one,"])(
  "%s is refused",
  (text) => {
    expect(() => readRedisUrls(text)).toThrow(/REDIS_URL/);
  },
);
