/** Node processes on one Redis and one database, which last until the test ends. */
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { open } from "../../support/accounts.ts";
import { startNode } from "../../support/node-process.ts";
import { startPostgres } from "../../support/postgres.ts";
import { startRedis } from "../../support/redis.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { auditArchive, readArchive } from "./auditor.ts";
import { startStatementProxy } from "./statement-proxy.ts";

/** A live game whose end no job heard of is found within two minutes. */
export const PATIENCE = { timeout: 180_000, interval: 200 };

/** A limit on file size stands in for a full disk, but unlike one it also sends a signal. */
const env = { NODE_OPTIONS: "--import=data:text/javascript,process.on('SIGXFSZ',Boolean)" };

function stoppedAtEnd(service) {
  onTestFinished(() => service.stop());
  return service;
}

/** On PostgreSQL each node has a `proxy` of its own. `database` is the test's direct connection. */
export async function deploy(engine, nodeCount) {
  const folder = temporaryFolder();
  const redis = stoppedAtEnd(await startRedis());
  const postgres = engine === "PostgreSQL" ? stoppedAtEnd(await startPostgres()) : null;
  const path = join(folder, "faults.sqlite");
  const url = postgres ? await postgres.createDatabase() : `sqlite:${path}`;
  const database = await open(url);
  onTestFinished(() => database.destroy());
  const logs = [];

  async function addNode() {
    const proxy = postgres && stoppedAtEnd(await startStatementProxy(url));
    const node = {
      proxy,
      /** Also starts it again, on the same port. */
      async start() {
        const args = ["--database", proxy?.url ?? url];
        Object.assign(node, await startNode({ redis: redis.url, port: node.port, args, env }));
        logs.push(node.output);
      },
    };
    await node.start();
    return stoppedAtEnd(node);
  }
  const nodes = await Promise.all(Array.from({ length: nodeCount }, addNode));

  /** Waits until no room's job is left, and then expects a clean archive and no logged error. */
  async function audit(games) {
    const left = database.selectFrom("jobs").selectAll().where("kind", "=", "archive");
    const rooms = games.map(({ room }) => room);
    await expect.poll(() => left.where("key", "in", rooms).execute(), PATIENCE).toEqual([]);
    expect(auditArchive(games, await readArchive(database))).toEqual([]);
    const lines = logs.flatMap((output) => output().split("\n"));
    expect(lines.filter((line) => /"level":(50|60|"error"|"fatal")/.test(line))).toEqual([]);
  }
  return { nodes, postgres, url, path, database, audit };
}
