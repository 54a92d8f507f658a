/** What rooms tell the database, so that jobs can archive them and notify their players. */
import { LRUCache } from "lru-cache";
import { LIMITS } from "../../../shared/core/limits.ts";
import { refuse, type Refused } from "../../../shared/core/result.ts";
import { isSlow } from "../../../shared/game/rules.ts";
import { bySeat, opponentOf } from "../../../shared/game/seat.ts";
import type { Disclosure } from "../../../shared/room/disclose.ts";
import type { Occupant, Opening } from "../../../shared/room/facts.ts";
import { isAccount } from "../../../shared/room/player-id.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import type { Database } from "../../database/database.ts";
import { insertJob, type Jobs } from "../../jobs/jobs.ts";
import type { Store } from "../../store/store.ts";
import { NOBODY, readHolder, withHolders } from "../log/holders.ts";
import type { Change } from "../log/replica.ts";
import type { Attendance } from "./attendance.ts";

/** The kinds of the jobs whose key is a room's code. */
export const [ARCHIVE_JOB, NOTIFY_JOB] = ["archive", "notify"];

export const FIRST_LOOK_MS = 20_000;
/** A room that is loaded this soon after its end may have lost the node that saw the end. */
const RECENT_END_MS = 600_000;

type Seated = readonly (Pick<Occupant, "player"> | null)[];

/** The database need not know of a guests' game, unless it is slow. */
export function needsRegistry({ rules }: Opening, seated: Seated): boolean {
  return isSlow(rules) || seated.some((occupant) => occupant && isAccount(occupant.player));
}

export class Registry {
  readonly #database: Database;
  readonly #jobs: Jobs;
  readonly #replicationMs: number;
  readonly #reportedEnds = new LRUCache<string, true>({ max: 10_000 });

  constructor(database: Database, jobs: Jobs, { replicationMs }: Pick<Store, "replicationMs">) {
    this.#replicationMs = replicationMs;
    this.#database = database;
    this.#jobs = jobs;
  }

  /** Call it before the append that seats these players, because nothing can be atomic with that. */
  register(room: string, opening: Opening, seated: Seated): Promise<Refused | null> {
    const { challenge } = opening;
    const accounts = seated.flatMap((each) => (each && isAccount(each.player) ? each.player : []));
    const challenged = challenge !== undefined && seated.includes(null) ? challenge : null;
    const [slow, now] = [isSlow(opening.rules), Date.now()];
    const rows = [...accounts, ...(challenged === null ? [] : [challenged])]
      .sort()
      .map((account) => {
        const isChallenge = Number(account === challenged);
        return { account, room, isChallenge, isSlow: Number(slow), createdAt: now };
      });
    return this.#database.transaction().execute(async (transaction) => {
      const refused =
        challenged && (await checkChallenges(transaction, room, accounts, challenged));
      if (refused) return refused;
      for (const row of rows) {
        await transaction
          .insertInto("openSeats")
          .values(row)
          .onConflict((conflict) => conflict.columns(["account", "room"]).doUpdateSet(row))
          .execute();
      }
      for (const kind of slow || challenged ? [ARCHIVE_JOB, NOTIFY_JOB] : [ARCHIVE_JOB]) {
        await insertJob(transaction, { kind, key: room, dueAt: now + FIRST_LOOK_MS });
      }
      return null;
    });
  }

  /** Calls the jobs that a change gives work to, and waits for nothing. A live shot calls none. */
  observe(state: RoomState, change: Change, attendance: Attendance): void {
    if (change.length === 0) return;
    const { code, endedAt } = state;
    if (endedAt !== null && needsRegistry(state, state.seats)) {
      const isMissable = Date.now() - endedAt < RECENT_END_MS && !this.#reportedEnds.has(code);
      if (change !== "replaced" || isMissable) this.#call(ARCHIVE_JOB, code, this.#replicationMs);
      this.#reportedEnds.set(code, true);
    }
    if (change !== "replaced" && mayNotify(state, change, attendance)) this.notify(code);
  }

  notify(room: string): void {
    this.#call(NOTIFY_JOB, room, 0);
  }

  /** The log of the latest archived game with that code, or null. */
  async findLog(room: string): Promise<string[] | null> {
    const game = await this.#database
      .selectFrom("games")
      .select("id")
      .where("room", "=", room)
      .orderBy("endedAt", "desc")
      .executeTakeFirst();
    return game ? readArchivedLog(this.#database, game.id) : null;
  }

  /** If this node dies before that is stored, a registered room's job comes round by itself. */
  #call(kind: string, room: string, delayMs: number): void {
    this.#jobs.request(kind, room, Date.now() + delayMs);
  }
}

export async function readArchivedLog(database: Database, id: string): Promise<string[] | null> {
  const [game] = await database.selectFrom("games").select("log").where("id", "=", id).execute();
  if (!game) return null;
  const query = database.selectFrom("gameSeats").select(["player", "personal"]);
  const seats = (await query.where("game", "=", id).orderBy("seat").execute()).map(readHolder);
  return withHolders(
    JSON.parse(game.log) as string[],
    bySeat((seat) => seats[seat] ?? NOBODY),
  );
}

/** Whether something has happened that a player who is not in the room may want to hear of. */
function mayNotify(state: RoomState, events: Disclosure[], { isConnected }: Attendance): boolean {
  const event = events[0]?.forAll;
  if (state.disposable || !event || !("seat" in event) || event.type === "chat") return false;
  if (isSlow(state.rules)) return true;
  const other = opponentOf(event.seat);
  if (isConnected[other] || state.seats.some((occupant) => occupant?.bot !== null)) return false;
  return (
    event.type === "joined" || event.type === "rematch" || (!state.clock && state.turn === other)
  );
}

async function checkChallenges(
  database: Database,
  room: string,
  challengers: string[],
  challenged: string,
): Promise<Refused | null> {
  const open = await database
    .selectFrom("openSeats as offered")
    .innerJoin("openSeats as own", "own.room", "offered.room")
    .select("own.room")
    .where("offered.account", "=", challenged)
    .where("offered.isChallenge", "=", 1)
    .where("own.account", "in", challengers)
    .where("own.room", "!=", room)
    .execute();
  const limit = LIMITS.openChallengesPerPair;
  if (open.length < limit) return null;
  const message = `That player has ${limit} of your challenges to answer already.`;
  return refuse("too-large", message, { cause: "too-many-challenges", limit });
}
