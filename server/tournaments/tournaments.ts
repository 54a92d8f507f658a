/** The tournaments that this node holds, and the way in which commands and jobs reach them. */
import type { Logger } from "pino";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import { TOURNAMENT_LIMITS } from "../../shared/tournament/settings.ts";
import type { Database } from "../database/database.ts";
import { Jobs } from "../jobs/jobs.ts";
import type { Follower } from "../rooms/live/followers.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Principal } from "../rooms/principal.ts";
import { isEmpty, noSuchTournament, type Changes, type Tournament } from "./copy.ts";
import { LiveTournament } from "./live-tournament.ts";
import { isClosed, standingOf } from "./view.ts";

const MAINTAIN_EVERY_MS = 100;
/** The hint of a change may be lost. */
const SYNC_EVERY_MS = 2000;
const EVICT_AFTER_MS = 30_000;

export class Tournaments {
  readonly database: Database;
  readonly rooms: Rooms;
  /** A queue of their own, so that pairing a round holds up no other job. */
  readonly jobs: Jobs;
  readonly #held = new Map<string, LiveTournament>();
  readonly #timer = setInterval(() => this.#maintain(), MAINTAIN_EVERY_MS);

  constructor(database: Database, rooms: Rooms, logger: Logger) {
    this.database = database;
    this.rooms = rooms;
    this.jobs = new Jobs(database, logger, rooms.context.metrics);
    rooms.context.safeguards.sanctions.onChange((changed) => {
      if (!changed.some(({ kind }) => kind === "name-removal" || kind === "tournament-closure"))
        return;
      for (const live of this.#held.values()) live.invalidate();
    });
    rooms.context.store.hints.subscribe("tournament", (text) => {
      const [code = "", revision] = text.split(" ");
      const live = this.#held.get(code);
      if (live && live.copy.state?.row.revision !== Number(revision)) live.syncedAt = -Infinity;
    });
  }

  hold(code: string): LiveTournament {
    const { safeguards } = this.rooms.context;
    const live = this.#held.get(code) ?? new LiveTournament(code, this.database, safeguards);
    this.#held.set(code, live);
    live.usedAt = performance.now();
    return live;
  }

  /** The tournament that a person named. A wrong code counts against their address. */
  async find(
    { limiter, player, connection }: Principal,
    typedCode: string,
  ): Promise<Result<Tournament>> {
    const code = readRoomCode(typedCode);
    if (code === null) return noSuchTournament();
    const state = await this.hold(code).copy.sync();
    if (!state) this.#held.delete(code);
    const belongs = state && (state.row.host === player || standingOf(state, player));
    const by = connection ? "connection" : "request";
    const refused = belongs ? null : limiter.chargeCodeLookup(state !== null, by);
    if (refused) return refused;
    if (!state) return noSuchTournament();
    const message = "A moderator has closed this tournament.";
    return isClosed(state)
      ? refuse("not-allowed", message, { cause: "tournament-closed" })
      : accept(state);
  }

  async change(
    code: string,
    decide: (state: Tournament) => Result<Changes>,
  ): Promise<Result<Tournament>> {
    const live = this.hold(code);
    const before = live.copy.state?.row;
    const changed = await live.copy.change(decide);
    if (!changed.ok) return changed;
    const { revision, phase } = changed.value.row;
    if (revision !== before?.revision && revision !== live.hintedRevision) {
      live.hintedRevision = revision;
      this.rooms.context.store.hints.publish("tournament", `${code} ${revision}`);
    }
    if (phase !== before?.phase) this.jobs.wake();
    return changed;
  }

  /** For the job, most of whose steps change nothing, and so take no lock. */
  async apply(known: Tournament, decide: (state: Tournament) => Changes): Promise<Tournament> {
    const guess = decide(known);
    if (isEmpty(guess)) return known;
    const changed = await this.change(known.row.code, (latest) => {
      const isSame =
        latest.row.revision === known.row.revision && latest.row.tickedAt === known.row.tickedAt;
      return accept(isSame ? guess : decide(latest));
    });
    return changed.ok ? changed.value : known;
  }

  /** Null if the connection may follow that tournament too. */
  checkFollowing(connection: Follower, typedCode: string | null): Result<null> {
    const code = typedCode === null ? null : readRoomCode(typedCode);
    const others = [...this.#held].filter(
      ([each, live]) => each !== code && live.followers.has(connection),
    );
    const limit = TOURNAMENT_LIMITS.followedPerConnection;
    if (others.length < limit) return accept(null);
    const message = `A connection follows at most ${limit} tournaments.`;
    return refuse("too-large", message, { cause: "too-many-tournaments", limit });
  }

  /** Of one tournament, or of all. */
  unfollow(connection: Follower, code?: string): void {
    const held = code === undefined ? this.#held.values() : [this.#held.get(code)];
    for (const live of held) live?.followers.delete(connection);
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.jobs.close();
  }

  #maintain(): void {
    const now = performance.now();
    for (const [code, live] of this.#held) {
      if (live.followers.size === 0) {
        if (live.copy.isIdle && now - live.usedAt > EVICT_AFTER_MS) this.#held.delete(code);
        continue;
      }
      live.announce();
      if (now - live.syncedAt < SYNC_EVERY_MS) continue;
      live.syncedAt = now;
      // With the database away, followers keep what they have.
      live.copy.sync().catch(() => undefined);
    }
  }
}
