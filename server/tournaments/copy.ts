/** A node's copy of a tournament's rows, and the one way to change them. */
import { Mutex } from "async-mutex";
import { sql } from "kysely";
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import type { Field, Pairing } from "../../shared/tournament/field.ts";
import type { TournamentSettings } from "../../shared/tournament/settings.ts";
import type { Database } from "../database/database.ts";
import type { EntrantRow, PairingRow, TournamentRow } from "../database/tournament-tables.ts";
import { insertJob } from "../jobs/jobs.ts";

export type StoredPairing = Omit<PairingRow, "first" | "second"> & Pick<Pairing, "seats">;

/** It is never changed in place. Entrants and pairings are at their `number` less one. */
export interface Tournament extends Field {
  row: TournamentRow;
  settings: TournamentSettings;
  entrants: readonly EntrantRow[];
  pairings: readonly StoredPairing[];
}

/** Entrants and pairings are whole, and new or changed. */
export interface Changes {
  row?: Partial<TournamentRow>;
  entrants?: EntrantRow[];
  pairings?: StoredPairing[];
}

export const TOURNAMENT_JOB = "tournament";
const ROWS_PER_STATEMENT = 200;

export function noSuchTournament(): Refused {
  const message = "There is no tournament with that code. It may be mistyped, or have expired.";
  return refuse("not-found", message, { cause: "no-such-tournament" });
}

export class TournamentCopy {
  readonly code: string;
  /** Null until it is loaded, and if there is no such tournament. */
  state: Tournament | null = null;
  readonly #database: Database;
  /** A class that joins at once queues here, and not for the database's few connections. */
  readonly #turn = new Mutex();
  #nextSync: Promise<Tournament | null> | null = null;

  constructor(code: string, database: Database) {
    this.code = code;
    this.#database = database;
  }

  get isIdle(): boolean {
    return !this.#turn.isLocked();
  }

  /** Gives a state that is no older than this call. Calls that wait together share one read. */
  sync(): Promise<Tournament | null> {
    const read = async (): Promise<Tournament | null> => {
      this.#nextSync = null;
      const query = this.#database.selectFrom("tournaments").selectAll();
      const row = await query.where("code", "=", this.code).executeTakeFirst();
      return this.#catchUp(this.#database, row);
    };
    // Ahead of the changes that wait, or followers would see nothing until a crowd had joined.
    return (this.#nextSync ??= this.#turn.runExclusive(read, 1));
  }

  /** `decide` is given the latest state, with the tournament locked against every other node. */
  change(decide: (state: Tournament) => Result<Changes>): Promise<Result<Tournament>> {
    return this.#turn.runExclusive(async () => {
      const changed = await this.#database.transaction().execute(async (transaction) => {
        const row = await transaction
          .updateTable("tournaments")
          .set((eb) => ({ revision: eb.ref("revision") }))
          .where("code", "=", this.code)
          .returningAll()
          .executeTakeFirst();
        const state = await this.#catchUp(transaction, row);
        if (!state) return noSuchTournament();
        const changes = decide(state);
        return changes.ok ? accept(await write(transaction, state, changes.value)) : changes;
      });
      if (changed.ok) this.state = changed.value;
      return changed;
    });
  }

  async #catchUp(database: Database, row: TournamentRow | undefined): Promise<Tournament | null> {
    if (!row) return (this.state = null);
    // A database that was restored from a backup has gone back.
    const known = this.state && this.state.row.revision <= row.revision ? this.state : null;
    const settings = known?.settings ?? (JSON.parse(row.settings) as TournamentSettings);
    const base = { entrants: [], pairings: [], ...known, row, settings, format: settings.format };
    const seen = known?.row.revision ?? -1;
    if (seen === row.revision) return (this.state = base);

    // Entrants last, so that no pairing names one that has not been read.
    const pairings = await database
      .selectFrom("pairings")
      .selectAll()
      .where("tournament", "=", this.code)
      .where("revision", ">", seen)
      .execute();
    const entrants = await database
      .selectFrom("entrants")
      .selectAll()
      .where("tournament", "=", this.code)
      .where("revision", ">", seen)
      .execute();
    return (this.state = withChanges(base, { entrants, pairings: pairings.map(readPairing) }));
  }
}

export function withChanges(state: Tournament, changes: Changes): Tournament {
  function merged<Row extends { number: number }>(
    old: readonly Row[],
    rows: Row[] = [],
  ): readonly Row[] {
    if (rows.length === 0) return old;
    const all = [...old];
    for (const row of rows) all[row.number - 1] = row;
    return all;
  }
  return {
    ...state,
    row: { ...state.row, ...changes.row },
    entrants: merged(state.entrants, changes.entrants),
    pairings: merged(state.pairings, changes.pairings),
  };
}

export function isEmpty({ row = {}, entrants = [], pairings = [] }: Changes): boolean {
  return Object.keys(row).length + entrants.length + pairings.length === 0;
}

async function write(
  transaction: Database,
  state: Tournament,
  changes: Changes,
): Promise<Tournament> {
  if (isEmpty(changes)) return state;
  const revision = state.row.revision + 1;
  const row = { ...changes.row, revision };
  const entrants = (changes.entrants ?? []).map((entrant) => ({ ...entrant, revision }));
  const pairings = (changes.pairings ?? []).map((pairing) => ({ ...pairing, revision }));
  await transaction
    .updateTable("tournaments")
    .set(row)
    .where("code", "=", state.row.code)
    .execute();
  if (row.phase) {
    await insertJob(transaction, { kind: TOURNAMENT_JOB, key: state.row.code, dueAt: Date.now() });
  }
  await replaceRows(transaction, "entrants", entrants);
  await replaceRows(transaction, "pairings", pairings.map(writePairing));
  return withChanges(state, { row, entrants, pairings });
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
