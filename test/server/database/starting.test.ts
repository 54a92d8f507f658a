/** Which database a node gets, and what it does with a wrong one or without it. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { randomUUID } from "node:crypto";
import { pino } from "pino";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { findRedis } from "../../../scripts/tools.js";
import { startNode } from "../../../server/node.ts";
import { openStorage } from "../../../server/open-storage.ts";
import { readSettings } from "../../../server/ops/settings.ts";
import { StartError } from "../../../server/ops/start-error.ts";
import { historyOf, PASSWORD, signUp, startDuel, visitor } from "../../support/accounts.ts";
import { redisBackend, startLocalNode } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { startPostgres } from "../../support/postgres.ts";
import { freePort } from "../../support/processes.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const backend = redisBackend();
let postgres;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres?.stop());

const newSqlite = () => `sqlite:${join(temporaryFolder(), "own.sqlite")}`;

async function start(options, said = []) {
  const logger = pino({}, { write: (line) => said.push(JSON.parse(line).msg) });
  const dataDir = temporaryFolder();
  const settings = readSettings({ port: 0, host: "127.0.0.1", dataDir, ...options });
  const node = await startNode(settings, logger, () => openStorage(settings, logger));
  onTestFinished(() => node.close());
  return { ...node, said, dataDir };
}

const [FILE, REDIS] = ["battleship.sqlite", "redis"];

test.each([
  ["Redis on the PATH", {}, "by a private Redis", "SQLite at .*/battleship", [FILE, REDIS]],
  ["no Redis", {}, "in SQLite", "SQLite at .*/battleship", [FILE]],
  ["no Redis", { database: "postgres" }, "in SQLite", "PostgreSQL", [FILE]],
  ["no Redis", { database: "none" }, "in SQLite", null, [FILE]],
  ["Redis on the PATH", { database: "postgres" }, "by a private Redis", "PostgreSQL", [REDIS]],
  ["no Redis", { redis: "memory" }, "in memory", "SQLite in memory", []],
  ["no Redis", { redis: "named" }, "in Redis", null, []],
  ["no Redis", { redis: "named", database: "postgres" }, "in Redis", "PostgreSQL", []],
  ["no Redis", { redis: "named", database: "sqlite" }, "in Redis", "SQLite at .*/own", []],
])("with %s and %j, games are kept %s and accounts in %s", async (path, named, ...expected) => {
  const [games, accounts, files] = expected;
  const options = { ...named };
  if (named.redis === "named") options.redis = backend.redis.url;
  if (named.database === "postgres") options.database = await postgres.createDatabase();
  if (named.database === "sqlite") options.database = newSqlite();
  vi.stubEnv("PATH", path === "no Redis" ? temporaryFolder() : dirname(findRedis()));
  const { url, said, dataDir } = await start(options).finally(() => vi.unstubAllEnvs());

  expect(said).toContainEqual(expect.stringContaining(`Games are kept ${games}`));
  const line = accounts ? `^Accounts .* kept in ${accounts}` : "no database.* set DATABASE_URL";
  expect(said.filter((each) => new RegExp(line).test(each))).toHaveLength(1);
  expect(await (await startHunt(url)).fire(0, 0)).toMatchObject({ results: ["hit"] });
  const { code } = await visitor(url).get("/players/Nobody");
  expect(code).toBe(accounts ? "not-found" : "not-allowed");
  expect([FILE, REDIS].filter((name) => readdirSync(dataDir).includes(name))).toEqual(files);
  if (files.length === 0) expect(readdirSync(dataDir)).toEqual([]);
});

test("a wrong URL, password, folder or file is one error, without the password", async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "damaged"), "some text ".repeat(999));
  const rules = join(postgres.dir, "pg_hba.conf");
  writeFileSync(rules, `host all ada all scram-sha-256\n${readFileSync(rules, "utf8")}`);
  await postgres.query("create user ada password 'right'");
  await postgres.query("select pg_reload_conf()");
  const at = `127.0.0.1:${postgres.port}`;

  for (const [database, reason] of [
    [`mysql://ada:hunter2@${at}/x`, /^--database \(DATABASE_URL\) must be postgres:/],
    ["postgres://ada:hunter2@127.0.0.1:port/x", /^--database \(DATABASE_URL\) must be/],
    [`postgres://127.0.0.1:1/hunter2@${at}/x`, /write \/ as %2F/],
    [`postgres://ada:hunter2@127.0.0.1:${await freePort()}/x`, /^Cannot use Post.*ECONNREFUSED/],
    [`postgres://postgres:hunter2@${at}/x`, /^Cannot use Post.*database "x" does not exist/],
    [`postgres://ada:hunter2@${at}/postgres`, /^Cannot use Post.*password authentication failed/],
    [`postgres://ada@${at}/postgres?password=hunter2`, /password authentication failed/],
    [`postgres://ada:hunter2@${at}/x?sslrootcert=${folder}/no`, /^Cannot use Post.*ENOENT/],
    [`sqlite:${folder}/damaged/x.sqlite`, /^Cannot use SQLite at .*(EEXIST|ENOTDIR)/],
    [`sqlite:${folder}`, /^Cannot use SQLite at .*: It is a folder/],
    [`sqlite:${folder}/damaged`, /^Cannot use SQLite at .*file is not a database/],
  ]) {
    const said = [];
    const error = await start({ redis: "memory", database }, said).catch((thrown) => thrown);
    expect(error, database).toBeInstanceOf(StartError);
    expect([error.message, said]).toEqual([expect.stringMatching(reason), []]);
    expect(error.message).not.toMatch(/hunter2|\n/);
  }
  expect(readFileSync(join(folder, "damaged"), "utf8")).toBe("some text ".repeat(999));
});

test("the live nodes of one Redis have one database, which changes when all stop", async () => {
  const shared = { redis: backend.redis.url, keyPrefix: randomUUID() };
  const [database, other] = [await postgres.createDatabase(), newSqlite()];
  // Like a node of release 1, this one says nothing of a database.
  await startLocalNode(await backend.fresh(shared.keyPrefix)());
  const nodes = await Promise.all([
    start({ ...shared, database }),
    start({ ...shared, database: `${database}?application_name=spelt_otherwise` }),
  ]);

  await expect(start({ ...shared, database: other })).rejects.toThrow(
    /^This node's database is SQLite at .*, and other nodes on its Redis use another\./,
  );
  await expect(start(shared)).rejects.toThrow(/^This node has no database, and other nodes/);
  await start({ ...shared, keyPrefix: randomUUID() });

  await Promise.all(nodes.map((node) => node.close()));
  const killed = await backend.fresh(shared.keyPrefix)();
  await killed.nodes.exchange("the-id-of-a-killed-node 1", 500);
  await killed.close();
  await start(shared);
  await expect(start({ ...shared, database })).rejects.toThrow("on its Redis have none.");
});

test("with the database away, the node is ready and games go on", async () => {
  const { url } = await start({ redis: "memory", database: await postgres.createDatabase() });
  const ada = await signUp(url);
  const { room, seats } = await startDuel(await ada.connect(), await connectPeer(url));
  await postgres.kill();

  expect((await fetch(`${url}/readyz`)).status).toBe(200);
  expect(await (await startHunt(url)).fire(0, 0)).toMatchObject({ results: ["hit"] });
  for (const seat of seats) await seat.must("fire", { room, cells: [{ row: 9, col: 9 }] });
  const refused = await visitor(url).post("/accounts", { name: "Bob", password: PASSWORD });
  expect(refused).toMatchObject({ status: 503, code: "unavailable" });

  await postgres.start();
  await seats[0].must("resign", { room });
  expect(await historyOf(ada, 1)).toMatchObject([{ room }]);
});
