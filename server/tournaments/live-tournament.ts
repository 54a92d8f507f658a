/** A tournament that this node holds: its copy, and the connections that follow it. */
import { setImmediate } from "node:timers/promises";
import type { Paired } from "../../shared/protocol/tournament.ts";
import type { Database } from "../database/database.ts";
import type { Follower } from "../rooms/live/followers.ts";
import type { Safeguards } from "../safeguards/safeguards.ts";
import { TournamentCopy, type Tournament } from "./copy.ts";
import { standingOf, viewOf } from "./view.ts";

const VIEW_INTERVAL_MS = 1000;
/** Writing views is most of a large tournament's cost, so a larger audience gets them less often. */
const INTERVAL_PER_FOLLOWER_MS = 1;
/** Shots pass between two batches. */
const FOLLOWERS_PER_BATCH = 50;

interface Following {
  player: string | null;
  /** What it was last sent. */
  revision: number;
  room: string | null;
}

export class LiveTournament {
  readonly copy: TournamentCopy;
  readonly followers = new Map<Follower, Following>();
  usedAt = performance.now();
  syncedAt = 0;
  /** The last revision that this node told the others of. */
  hintedRevision = -1;
  /** The number of the last pairing whose room this node has looked at. */
  sweptThrough = 0;
  #isSending = false;
  #sentAt = -Infinity;
  #pairedRevision = -1;

  constructor(code: string, database: Database, safeguards: Safeguards) {
    this.copy = new TournamentCopy(code, database, safeguards);
  }

  /** Has every follower sent a view again, though the revision is the same. */
  invalidate(): void {
    for (const following of this.followers.values()) following.revision = -1;
  }

  /** Call it right after replying with a view of `state`. */
  follow(connection: Follower, player: string | null, state: Tournament): void {
    // One that already follows gets this change as a message too, as it gets every other.
    const isBehind = (this.followers.get(connection)?.revision ?? Infinity) < state.row.revision;
    const following = { player, revision: state.row.revision - Number(isBehind), room: null };
    this.followers.set(connection, following);
    this.#sendPaired(connection, following, this.copy.state ?? state);
  }

  /** Sends what is new in the copy: `paired` at once, and views at most once a second. */
  announce(): void {
    const { state } = this.copy;
    if (!state || this.followers.size === 0) return;
    if (state.row.revision !== this.#pairedRevision) {
      this.#pairedRevision = state.row.revision;
      for (const [connection, following] of this.followers)
        this.#sendPaired(connection, following, state);
    }
    const intervalMs = Math.max(VIEW_INTERVAL_MS, this.followers.size * INTERVAL_PER_FOLLOWER_MS);
    if (!this.#isSending && performance.now() - this.#sentAt >= intervalMs) {
      void this.#sendViews(state);
    }
  }

  #sendPaired(connection: Follower, following: Following, state: Tournament): void {
    const room = standingOf(state, following.player)?.playing ?? null;
    if (room === following.room) return;
    following.room = room;
    if (room !== null)
      connection.send("paired", { tournament: state.row.code, room } satisfies Paired);
  }

  async #sendViews(state: Tournament): Promise<void> {
    const { revision, host } = state.row;
    const behind = [...this.followers].filter(([, following]) => following.revision < revision);
    if (behind.length === 0) return;
    this.#isSending = true;
    const isOwn = ({ player }: Following): boolean =>
      player === host || standingOf(state, player) !== undefined;
    // One object is encoded once for all who get it in a row, so the spectators go together.
    behind.sort(([, a], [, b]) => Number(isOwn(b)) - Number(isOwn(a)));
    const forSpectators = viewOf(state, null);
    for (const [index, [connection, following]] of behind.entries()) {
      if (index % FOLLOWERS_PER_BATCH === FOLLOWERS_PER_BATCH - 1) await setImmediate();
      if (this.followers.get(connection) !== following) continue;
      following.revision = revision;
      const view = isOwn(following) ? viewOf(state, following.player) : forSpectators;
      connection.send("tournament", view);
    }
    this.#sentAt = performance.now();
    this.#isSending = false;
  }
}
