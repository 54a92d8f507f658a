/** Reads what a node's gauges show, when they are scraped. */
import { readBacklog } from "./jobs/jobs.ts";
import type { Core } from "./core.ts";
import { countOpenReports } from "./moderation/report-queue.ts";
import type { Gauges } from "./ops/metrics.ts";

type CoreGauges = Partial<Gauges>;

export async function readGauges({ rooms, withDatabase }: Core): Promise<CoreGauges> {
  async function fromDatabase(): Promise<CoreGauges> {
    if (!withDatabase) return { database_up: 1 };
    const dueAts = (await readBacklog(withDatabase.database)).map((each) => each.oldestDueAt);
    return {
      database_up: 1,
      oldest_due_job_seconds: (Date.now() - Math.min(Date.now(), ...dueAts)) / 1000,
      open_reports: await countOpenReports(withDatabase.database),
    };
  }
  const [store, database] = await Promise.allSettled([
    rooms.context.store.checkReady(),
    fromDatabase(),
  ]);
  return {
    rooms: rooms.size,
    spectators: rooms.spectators,
    store_up: Number(store.status === "fulfilled"),
    ...(database.status === "fulfilled" && database.value),
  };
}
