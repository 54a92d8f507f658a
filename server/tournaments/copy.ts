/** A node's copy of a tournament's rows, and the one way to change them. */
import { Mutex } from "async-mutex";
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import type { Field } from "../../shared/tournament/field.ts";
import type { TournamentSettings } from "../../shared/tournament/settings.ts";
import type { Database } from "../database/database.ts";
import type { EntrantRow, TournamentRow } from "../database/tournament-tables.ts";
import { insertJob } from "../jobs/jobs.ts";
import { Safeguards } from "../safeguards/safeguards.ts";
import { readRows, writeRows, type StoredPairing } from "./rows.ts";

export type { StoredPairing };

/** It is never changed in place. Entrants and pairings are at their `number` less one. */
export interface Tournament extends Field {
  row: TournamentRow;
  settings: TournamentSettings;
  entrants: readonly EntrantRow[];
  pairings: readonly StoredPairing[];
  /** They decide which of its texts are shown. */
  safeguards: Safeguards;
}

/** Entrants and pairings are whole, and new or changed. */
export interface Changes {
  row?: Partial<TournamentRow>;
  entrants?: EntrantRow[];
  pairings?: StoredPairing[];
}

export const TOURNAMENT_JOB = "tournament";
/** They are decided in one step, during which no shot passes. */
const CHANGES_PER_TRANSACTION = 20;

type Decide = (state: Tournament) => Result<Changes>;

interface Batch {
  decisions: Decide[];
  results: Promise<Result<Tournament>[]>;
}

export function noSuchTournament(): Refused {
  const message = "There is no tournament with that code. It may be mistyped, or have expired.";
  return refuse("not-found", message, { cause: "no-such-tournament" });
}

export class TournamentCopy {
  readonly code: string;
  /** Null until it is loaded, and if there is no such tournament. */
  state: Tournament | null = null;
  readonly #database: Database;
  readonly #safeguards: Safeguards;
  /** A class that joins at once queues here, and not for the database's few connections. */
  readonly #turn = new Mutex();
  #nextSync: Promise<Tournament | null> | null = null;
  #nextBatch: Batch | null = null;

  constructor(code: string, database: Database, safeguards = new Safeguards()) {
    this.code = code;
    this.#safeguards = safeguards;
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
    return (this.#nextSync ??= this.#turn.runExclusive(read));
  }

  /**
   * `decide` is given the latest state, with the tournament locked against every other node.
   * Calls that wait together share one transaction and one revision.
   */
  async change(decide: Decide): Promise<Result<Tournament>> {
    const { decisions, results } = this.#batchWithRoom();
    const index = decisions.push(decide) - 1;
    return (await results)[index] ?? noSuchTournament();
  }

  #batchWithRoom(): Batch {
    const waiting = this.#nextBatch;
    if (waiting && waiting.decisions.length < CHANGES_PER_TRANSACTION) return waiting;
    const decisions: Decide[] = [];
    const results = this.#turn.runExclusive(() => {
      if (this.#nextBatch?.decisions === decisions) this.#nextBatch = null;
      return this.#commit(decisions);
    });
    return (this.#nextBatch = { decisions, results });
  }

  /** Gives no results if there is no such tournament. */
  async #commit(decisions: Decide[]): Promise<Result<Tournament>[]> {
    const committed = await this.#database.transaction().execute(async (transaction) => {
      const row = await transaction
        .updateTable("tournaments")
        .set((eb) => ({ revision: eb.ref("revision") }))
        .where("code", "=", this.code)
        .returningAll()
        .executeTakeFirst();
      const before = await this.#catchUp(transaction, row);
      if (!before) return null;
      const revision = before.row.revision + 1;
      let state = before;
      const decided = decisions.map((decide) => {
        const changes = decide(state);
        if (changes.ok && !isEmpty(changes.value)) state = revised(state, changes.value, revision);
        return changes;
      });
      if (state !== before) await write(transaction, before, state);
      return { state, decided };
    });
    if (!committed) return [];
    const state = (this.state = committed.state);
    return committed.decided.map((changes) => (changes.ok ? accept(state) : changes));
  }

  async #catchUp(database: Database, row: TournamentRow | undefined): Promise<Tournament | null> {
    if (!row) return (this.state = null);
    // A database that was restored from a backup has gone back.
    const known = this.state && this.state.row.revision <= row.revision ? this.state : null;
    const settings = known?.settings ?? (JSON.parse(row.settings) as TournamentSettings);
    const empty = { entrants: [], pairings: [], safeguards: this.#safeguards };
    const base = { ...empty, ...known, row, settings, format: settings.format };
    const seen = known?.row.revision ?? -1;
    if (seen === row.revision) return (this.state = base);

    return (this.state = withChanges(base, await readRows(database, this.code, seen)));
  }
}

function withChanges(state: Tournament, changes: Changes): Tournament {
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

function revised(state: Tournament, changes: Changes, revision: number): Tournament {
  return withChanges(state, {
    row: { ...changes.row, revision },
    entrants: changes.entrants?.map((entrant) => ({ ...entrant, revision })),
    pairings: changes.pairings?.map((pairing) => ({ ...pairing, revision })),
  });
}

async function write(transaction: Database, before: Tournament, after: Tournament): Promise<void> {
  const { code, ...row } = after.row;
  const { revision, phase } = row;
  await transaction.updateTable("tournaments").set(row).where("code", "=", code).execute();
  if (phase !== before.row.phase) {
    await insertJob(transaction, { kind: TOURNAMENT_JOB, key: code, dueAt: Date.now() });
  }
  await writeRows(transaction, {
    entrants: after.entrants.filter((entrant) => entrant.revision === revision),
    pairings: after.pairings.filter((pairing) => pairing.revision === revision),
  });
}
