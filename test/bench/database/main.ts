/** `npm run bench:database -- [PART…] [--engine NAME] [--baseline FOLDER] [--plans]` */
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startPostgres } from "../../support/postgres.ts";
import { startRedis } from "../../support/redis.ts";
import { measureReads } from "./reads.ts";
import { measureShots } from "./shots.ts";
import { measureSignUps } from "./sign-ups.ts";

const PARTS = { shots: measureShots, reads: measureReads, "sign-ups": measureSignUps };
const ENGINES = ["sqlite", "postgres"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    engine: { type: "string", multiple: true, default: ENGINES },
    baseline: { type: "string" },
    plans: { type: "boolean" },
  },
});
const parts = positionals.length > 0 ? positionals : Object.keys(PARTS);
for (const [given, known] of [
  [parts, Object.keys(PARTS)],
  [values.engine, ENGINES],
]) {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown === undefined) continue;
  console.error(`There is no "${unknown}". Use ${known.join(", ")}.`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), "battleship-bench-"));
const redis = await startRedis();
const postgres = await startPostgres({ wal_level: "minimal", max_wal_senders: 0 });
let files = 0;
const newDatabase = async (engine) =>
  engine === "postgres" ? postgres.createDatabase() : `sqlite:${join(folder, `${files++}.sqlite`)}`;

try {
  for (const part of parts) {
    const rows = await PARTS[part]({
      ...values,
      engines: values.engine,
      redis,
      postgres,
      newDatabase,
    });
    console.log(`${part}, at a load average of ${loadavg()[0].toFixed(1)}`);
    console.table(rows);
    if (rows.some(({ isMet }) => isMet === false)) process.exitCode = 1;
  }
} finally {
  await Promise.all([redis.stop(), postgres.stop()]);
  rmSync(folder, { recursive: true, force: true });
}
