/** Kysely's driver for both engines: it converts parameters, and reports failures, in one place. */
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from "kysely";
import type { Logger } from "pino";
import { OutageError } from "../ops/outage-error.ts";

/** What differs between SQLite and PostgreSQL. Every call settles within seconds. */
export interface Engine {
  readonly name: "sqlite" | "postgres";
  /** The statement that starts a transaction. */
  readonly begin: string;
  acquire(): Promise<EngineConnection>;
  close(): Promise<void>;
}

export interface EngineConnection {
  query(sql: string, parameters: unknown[]): Promise<{ rows: unknown[]; changes: number }>;
  release(): void;
}

/** A write that fails like this may still have happened. */
export class DatabaseError extends OutageError {
  override readonly name = "DatabaseError";
}

export const QUERY_TIMEOUT_MS = 5000;
const REPORT_EVERY_MS = 10_000;

interface Connection extends DatabaseConnection {
  release(): void;
}

export function driverFor(engine: Engine, logger: Logger): Driver {
  let reportedAt = -Infinity;
  let isReportedAway = false;

  /** Only the message goes on: an engine's error may hold a row, and so a hash or a fleet. */
  function fail({ message, code }: NodeJS.ErrnoException): never {
    const cause = message || (code ?? "No reason was given.");
    if (performance.now() - reportedAt >= REPORT_EVERY_MS) {
      [reportedAt, isReportedAway] = [performance.now(), true];
      logger.warn({ cause }, "The database failed. What needs it gets `unavailable`.");
    }
    throw new DatabaseError(cause);
  }

  function wrap(connection: EngineConnection): Connection {
    return {
      async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
        const { rows, changes } = await connection.query(sql, parameters.map(bindable)).catch(fail);
        if (isReportedAway && sql !== "rollback") {
          isReportedAway = false;
          logger.info("The database answers again.");
        }
        return { rows: rows as Row[], numAffectedRows: BigInt(changes) };
      },
      streamQuery() {
        throw new Error("Read a long result a page at a time: a stream would hold a connection.");
      },
      release: () => connection.release(),
    };
  }

  async function run(connection: DatabaseConnection, sql: string): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(sql));
  }

  return {
    init: () => Promise.resolve(),
    acquireConnection: () => engine.acquire().then(wrap, fail),
    beginTransaction: (connection) => run(connection, engine.begin),
    commitTransaction: (connection) => run(connection, "commit"),
    // It fails if the transaction or its connection has ended, and would hide the first error.
    rollbackTransaction: (connection) => run(connection, "rollback").catch(() => undefined),
    releaseConnection: (connection: Connection) => {
      connection.release();
      return Promise.resolve();
    },
    destroy: () => engine.close(),
  };
}

/** libsql aborts the process on a value that it cannot bind, such as a boolean. */
function bindable(value: unknown): string | number | null {
  if (typeof value === "boolean") return Number(value);
  if (value === null || typeof value === "number") return value;
  if (typeof value === "string") return value;
  throw new TypeError(`A query cannot take a parameter of the type ${typeof value}.`);
}
