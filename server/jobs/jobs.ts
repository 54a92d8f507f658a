/**
 * Work that must happen at some time, whichever nodes are alive then. A job is a row that any node
 * claims under a lease. It runs at least once, and two nodes may overlap, so a handler must be
 * safe to repeat.
 */
import { sql } from "kysely";
import type { Logger } from "pino";
import type { ServiceStatus } from "../../shared/protocol/moderation.ts";
import type { Database } from "../database/database.ts";
import type { JobRow } from "../database/tables.ts";
import { NO_METRICS, type Metrics } from "../ops/metrics.ts";
import { OutageError } from "../ops/outage-error.ts";

export type Job = Pick<JobRow, "key" | "createdAt">;

/** Gives the time at which to run the job again, or null if it is done. If it throws it is retried. */
export type JobHandler = (job: Job) => Promise<number | null>;

/** A job whose node has died waits this long. */
const LEASE_MS = 10_000;
/** A node looks this often for jobs that other nodes have scheduled. */
const POLL_EVERY_MS = 2000;
const BATCH_SIZE = 8;
const MAX_BACKOFF_MS = 600_000;
/** While the store or the database is away, every job fails, and all should resume soon after. */
const MAX_OUTAGE_BACKOFF_MS = 8000;
const MAX_UNSAVED_JOBS = 100_000;

type DueJob = Pick<JobRow, "kind" | "key" | "dueAt">;

/** Makes the job due at `dueAt` or earlier. Within a transaction, it is atomic with the rest. */
export async function insertJob(database: Database, { kind, key, dueAt }: DueJob): Promise<void> {
  await database
    .insertInto("jobs")
    .values({ kind, key, dueAt, createdAt: Date.now(), leasedUntil: 0, revision: 0, failures: 0 })
    .onConflict((conflict) =>
      conflict.columns(["kind", "key"]).doUpdateSet((eb) => ({
        dueAt: sql`case when ${eb.ref("jobs.dueAt")} < ${eb.ref("excluded.dueAt")}
          then ${eb.ref("jobs.dueAt")} else ${eb.ref("excluded.dueAt")} end`,
        revision: eb("jobs.revision", "+", 1),
      })),
    )
    .execute();
}

/** The jobs that are due, on all nodes together. */
export function readBacklog(database: Database): Promise<ServiceStatus["backlog"]> {
  return database
    .selectFrom("jobs")
    .select(({ fn }) => [
      "kind",
      fn.countAll<number>().as("count"),
      fn.min("dueAt").as("oldestDueAt"),
    ])
    .where("dueAt", "<=", Date.now())
    .groupBy("kind")
    .orderBy("kind")
    .execute();
}

export class Jobs {
  readonly #database: Database;
  readonly #logger: Logger;
  readonly #metrics: Metrics;
  readonly #handlers = new Map<string, JobHandler>();
  /** What `request` could not store yet, by kind and key. */
  readonly #unsaved = new Map<string, DueJob>();
  #timer: NodeJS.Timeout | undefined;
  /** When the next look for due jobs is to begin, even if one is under way. */
  #wakeAt = Infinity;
  #running: Promise<void> | null = null;
  #isClosed = false;

  constructor(database: Database, logger: Logger, metrics = NO_METRICS) {
    this.#metrics = metrics;
    this.#database = database;
    this.#logger = logger;
  }

  /** A node claims only the kinds that it handles, and so leaves a later release's alone. */
  handle(kind: string, handler: JobHandler): void {
    this.#handlers.set(kind, handler);
    this.wake();
  }

  /** Runs `work` about once in each period, on one of the nodes. */
  async repeat(kind: string, periodMs: number, work: () => Promise<unknown>): Promise<void> {
    this.handle(kind, async () => {
      await work();
      return Date.now() + periodMs;
    });
    await this.schedule(kind, "", Date.now() + periodMs);
  }

  async schedule(kind: string, key: string, dueAt = Date.now()): Promise<void> {
    await insertJob(this.#database, { kind, key, dueAt });
    this.wake(dueAt);
  }

  /** As `schedule`, for a caller that cannot wait. While the database is away, this node keeps it. */
  request(kind: string, key: string, dueAt: number): void {
    this.schedule(kind, key, dueAt).catch(() => this.#keep({ kind, key, dueAt }));
  }

  /** Looks for due jobs at that time, or sooner. */
  wake(at = Date.now()): void {
    const wakeAt = Math.min(at, Date.now() + POLL_EVERY_MS);
    if (wakeAt >= this.#wakeAt || this.#isClosed) return;
    this.#wakeAt = wakeAt;
    if (!this.#running) this.#setTimer();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#running;
  }

  #setTimer(): void {
    clearTimeout(this.#timer);
    const delayMs = Math.min(this.#wakeAt - Date.now(), POLL_EVERY_MS);
    if (!this.#isClosed)
      this.#timer = setTimeout(() => void (this.#running = this.#look()), delayMs);
  }

  async #look(): Promise<void> {
    this.#wakeAt = Date.now() + POLL_EVERY_MS;
    try {
      const claimed = await this.#claim();
      await Promise.allSettled(claimed.map((job) => this.#run(job)));
      if (claimed.length > 0) this.wake();
      await this.#saveKept();
    } catch (error) {
      this.#report(error, "Jobs could not be claimed.");
    }
    this.#running = null;
    this.#setTimer();
  }

  #keep(job: DueJob): void {
    const id = `${job.kind} ${job.key}`;
    const dueAt = Math.min(job.dueAt, this.#unsaved.get(id)?.dueAt ?? Infinity);
    if (this.#unsaved.size < MAX_UNSAVED_JOBS) this.#unsaved.set(id, { ...job, dueAt });
  }

  /** A batch at a time, between the claims, and one by one, because the database may still be away. */
  async #saveKept(): Promise<void> {
    let left = BATCH_SIZE;
    for (const [id, job] of this.#unsaved) {
      if (left-- === 0) return;
      await insertJob(this.#database, job);
      if (this.#unsaved.get(id) === job) this.#unsaved.delete(id);
      this.wake();
    }
  }

  async #claim(): Promise<JobRow[]> {
    const now = Date.now();
    const upcoming = await this.#database
      .selectFrom("jobs")
      .select(["kind", "key", "dueAt"])
      .where("dueAt", "<=", now + POLL_EVERY_MS)
      .where("leasedUntil", "<=", now)
      .where("kind", "in", [...this.#handlers.keys()])
      .orderBy("dueAt")
      .limit(BATCH_SIZE)
      .execute();
    const due = upcoming.filter(({ dueAt }) => dueAt <= now);
    this.wake(upcoming[due.length]?.dueAt ?? Infinity);
    if (due.length === 0) return [];
    // Of the nodes that saw a job, only the first to get here finds its lease still free.
    const claimed = await this.#database
      .updateTable("jobs")
      .set((eb) => ({ leasedUntil: now + LEASE_MS, revision: eb("revision", "+", 1) }))
      .where((eb) => eb.or(due.map(({ kind, key }) => eb.and({ kind, key }))))
      .where("dueAt", "<=", now)
      .where("leasedUntil", "<=", now)
      .returningAll()
      .execute();
    if (claimed.length < due.length) this.wake();
    return claimed;
  }

  async #run(job: JobRow): Promise<void> {
    this.#metrics.jobStarted(job.kind, Date.now() - job.dueAt);
    try {
      await this.#finish(job, (await this.#handlers.get(job.kind)?.(job)) ?? null, 0);
    } catch (error) {
      this.#report(error, `A job of the kind "${job.kind}" failed.`);
      const maxMs = error instanceof OutageError ? MAX_OUTAGE_BACKOFF_MS : MAX_BACKOFF_MS;
      const backoffMs = Math.min(1000 * 2 ** job.failures, maxMs);
      await this.#finish(job, Date.now() + backoffMs, job.failures + 1);
    }
  }

  async #finish(job: JobRow, dueAt: number | null, failures: number): Promise<void> {
    const { kind, key, revision, leasedUntil } = job;
    // The revision alone is not enough: it starts again when a job is deleted and scheduled anew.
    const claim = { kind, key, revision, leasedUntil };
    const finish =
      dueAt === null
        ? this.#database.deleteFrom("jobs").where((eb) => eb.and(claim))
        : this.#database
            .updateTable("jobs")
            .set({ dueAt: Math.ceil(dueAt), failures, leasedUntil: 0 })
            .where((eb) => eb.and(claim));
    if ((await this.#database.executeQuery(finish.compile())).numAffectedRows) return;
    // It was scheduled again while it ran, so it stays due.
    await this.#database
      .updateTable("jobs")
      .set({ leasedUntil: 0 })
      .where((eb) => eb.and({ kind, key, leasedUntil }))
      .execute();
  }

  #report(error: unknown, message: string): void {
    if (!(error instanceof OutageError)) this.#logger.error({ err: error }, message);
  }
}
