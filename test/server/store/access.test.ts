import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readRedisUrl } from "../../../server/store/redis/address.ts";
import { makeCertificate } from "../../support/certificate.ts";
import { runCommand, startNode } from "../../support/node-process.ts";
import { startHunt } from "../../support/peer.ts";
import { freePort } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";

const PASSWORD = "s3cr@t/pass#word";
const ENCODED = encodeURIComponent(PASSWORD);
let folder, redis, tlsPort, trusting;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "battleship-"));
  const { cert, key } = makeCertificate(folder);
  tlsPort = await freePort();
  trusting = { NODE_EXTRA_CA_CERTS: cert };
  redis = await startRedis({
    requirepass: PASSWORD,
    ...{
      "tls-port": tlsPort,
      "tls-cert-file": cert,
      "tls-key-file": key,
      "tls-auth-clients": "no",
    },
  });
  const rights = ["~fleet:*", "&fleet:*", "+@all", "-@dangerous", "+info"];
  await redis.send("ACL", "SETUSER", "game", "on", `>${PASSWORD}`, ...rights);
});

afterAll(async () => {
  await redis?.stop();
  rmSync(folder, { recursive: true, force: true });
});

test("two nodes play over TLS as a restricted user, and never log the password", async () => {
  const options = {
    redis: `rediss://game:${ENCODED}@localhost:${tlsPort}/3`,
    args: ["--key-prefix", "fleet", "--log-level", "trace"],
    env: trusting,
  };
  const nodes = await Promise.all([startNode(options), startNode(options)]);
  onTestFinished(() => Promise.all(nodes.map((node) => node.stop())));
  const { spectator, fire } = await startHunt(nodes.map((node) => node.url));
  await fire(0, 0);
  await spectator.next("hit");
  expect(await redis.send("INFO", "keyspace")).toMatch(/^# Keyspace\s+db3:keys=\S+\s*$/);
  expect(await redis.send("ACL", "LOG")).toEqual([]);

  await redis.send("ACL", "DELUSER", "game");
  await nodes[1].waitFor(/Redis is away/);
  expect(await fire(0, 1)).toMatchObject({ error: { code: "unavailable" } });
  for (const node of nodes) expect(node.output()).not.toMatch(/s3cr/);
});

test.each([
  ["a wrong password", () => `redis://:s3cr-not@127.0.0.1:${redis.port}`, /WRONGPASS/],
  ["no password", () => redis.url, /NOAUTH/],
  ["an unknown certificate", () => `rediss://:${ENCODED}@localhost:${tlsPort}`, /self.signed/],
  ["TLS to a plain port", () => `rediss://:${ENCODED}@localhost:${redis.port}`, /use redis:/],
  ["no TLS to a TLS port", () => `redis://:${ENCODED}@localhost:${tlsPort}`, /use rediss:/],
  [
    "a password that is not encoded",
    () => `redis://:${PASSWORD}@127.0.0.1:${redis.port}`,
    /REDIS_URL/,
  ],
  [
    "a database that is not there",
    () => `redis://:${ENCODED}@127.0.0.1:${redis.port}/99`,
    /DB index/,
  ],
])("%s is one line with the cause and without the password", async (_, urlOf, cause) => {
  const child = runCommand(["serve", "--port", "0", "--redis", urlOf()]);
  expect(await child.exited).toBe(1);
  expect(child.output().split("\n")).toEqual([expect.stringMatching(cause), ""]);
  expect(child.output()).not.toMatch(/s3cr/);
});

test("an address is named without its user and password", () => {
  expect(readRedisUrl("rediss://u:p@[::1]/2")).toEqual({
    label: "rediss://[::1]:6379/2",
    servers: [{ host: "::1", port: 6379 }],
    options: { host: "::1", port: 6379, username: "u", password: "p", db: 2, tls: {} },
  });
});
