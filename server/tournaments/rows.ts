/** Reads and writes a tournament's entrants and pairings. */
import { sql } from "kysely";
import type { Pairing } from "../../shared/tournament/field.ts";
import type { Database } from "../database/database.ts";
import type { EntrantRow, PairingRow } from "../database/tournament-tables.ts";

export type StoredPairing = Omit<PairingRow, "first" | "second"> & Pick<Pairing, "seats">;

interface Rows {
  entrants: EntrantRow[];
  pairings: StoredPairing[];
}

const ROWS_PER_STATEMENT = 200;

/** Those that were written after the revision `seen`. */
export async function readRows(database: Database, code: string, seen: number): Promise<Rows> {
  // Entrants last, so that no pairing names one that has not been read.
  const pairings = await database
    .selectFrom("pairings")
    .selectAll()
    .where("tournament", "=", code)
    .where("revision", ">", seen)
    .execute();
  const entrants = await database
    .selectFrom("entrants")
    .selectAll()
    .where("tournament", "=", code)
    .where("revision", ">", seen)
    .execute();
  return { entrants, pairings: pairings.map(readPairing) };
}

export async function writeRows(
  transaction: Database,
  { entrants, pairings }: Rows,
): Promise<void> {
  await replaceRows(transaction, "entrants", entrants);
  await replaceRows(transaction, "pairings", pairings.map(writePairing));
}

async function replaceRows(
  transaction: Database,
  table: "entrants" | "pairings",
  rows: (EntrantRow | PairingRow)[],
): Promise<void> {
  for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT) {
    const batch = rows.slice(at, at + ROWS_PER_STATEMENT);
    const columns = Object.keys(batch[0] ?? {});
    const update = columns.map((column) => [column, sql.ref(`excluded.${column}`)]);
    await transaction
      .insertInto(table)
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .columns(["tournament", "number"])
          .doUpdateSet(Object.fromEntries(update) as object),
      )
      .execute();
  }
}

function readPairing({ first, second, ...row }: PairingRow): StoredPairing {
  return { ...row, seats: [first, second] };
}

function writePairing({ seats: [first, second], ...pairing }: StoredPairing): PairingRow {
  return { ...pairing, first, second };
}
