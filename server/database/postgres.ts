/** PostgreSQL, through a pool of connections. */
import pg from "pg";
import { QUERY_TIMEOUT_MS, type Engine, type EngineConnection } from "./driver.ts";

const POOL_SIZE = 10;

export function postgresEngine(url: string, timeoutMs = QUERY_TIMEOUT_MS): Engine {
  const types = new pg.TypeOverrides();
  // Times and counts are far below 2 ** 53, and SQLite gives them as numbers too.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) {
    types.setTypeParser(type, Number);
  }
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "battleship",
    max: POOL_SIZE,
    types,
    connectionTimeoutMillis: QUERY_TIMEOUT_MS,
    query_timeout: timeoutMs,
    // A node that freezes or loses its network must not keep rows locked.
    idle_in_transaction_session_timeout: 2 * QUERY_TIMEOUT_MS,
    allowExitOnIdle: true,
  });
  // A connection that breaks between queries emits an error. Its next query reports the same.
  pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));

  return {
    name: "postgres",
    begin: "begin",
    acquire: async () => connectionOf(await pool.connect()),
    close: () => pool.end(),
  };
}

function connectionOf(client: pg.PoolClient): EngineConnection {
  /** After a time-out the statement may yet run, so the connection's state is unknown for good. */
  let failure: Error | undefined;
  return {
    async query(sql, parameters) {
      if (failure) throw failure;
      try {
        const { rows, rowCount } = await client.query(sql, parameters);
        return { rows, changes: rowCount ?? 0 };
      } catch (error) {
        // Dropping the connection also leaves a server that has been demoted to a read-only one.
        throw (failure = error as Error);
      }
    },
    release: () => client.release(failure),
  };
}
