/**
 * What keeps one player from another: whom they have blocked, and the wait after abandoned quick
 * matches. Guests play on with the database away, so a look-up that is slow or fails restricts nobody.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { refuse, type Refused } from "../../shared/core/result.ts";
import type { Database } from "../database/database.ts";
import type { Hints } from "../store/store.ts";

export const ABANDONMENT_MEMORY_MS = 24 * 3600_000;
/** From the third abandoned game in a day, the wait is a minute, and doubles each time. */
const WAIT = { afterGames: 3, firstMs: 60_000, longestMs: 3600_000 };
const MAX_LOOKUP_MS = 500;
/** The hint of a change may be lost. */
const KEEP_BLOCKS_MS = 60_000;

export class Restrictions {
  readonly #database: Database | undefined;
  readonly #hints: Hints | undefined;
  readonly #blocks = new LRUCache<string, Promise<string[]>>({ max: 10_000, ttl: KEEP_BLOCKS_MS });

  /** Without a database there are none. */
  constructor(database?: Database, hints?: Hints) {
    this.#database = database;
    this.#hints = hints;
    if (database) hints?.subscribe("blocks", (player) => this.#blocks.delete(player));
  }

  /** The ids of those whom the player has blocked. */
  async blockedBy(player: string): Promise<string[]> {
    if (!this.#database) return [];
    let blocked = this.#blocks.get(player);
    if (!blocked) {
      const query = this.#database.selectFrom("blocks").select("blocked");
      const rows = query.where("blocker", "=", player).execute();
      blocked = rows.then((found) => found.map((row) => row.blocked));
      this.#blocks.set(player, blocked);
      blocked.catch(() => this.#blocks.delete(player));
    }
    return inTime(blocked, []);
  }

  async hasBlocked(blocker: string | undefined, other: string | undefined): Promise<boolean> {
    if (blocker === undefined || other === undefined) return false;
    return (await this.blockedBy(blocker)).includes(other);
  }

  announceBlocks(player: string): void {
    this.#blocks.delete(player);
    this.#hints?.publish("blocks", player);
  }

  /** It waits for nothing. */
  noteAbandonment(player: string, room: string): void {
    this.#database
      ?.insertInto("abandonments")
      .values({ player, room, createdAt: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .execute()
      .catch(() => undefined);
  }

  async checkAbandonments(player: string): Promise<Refused | null> {
    if (!this.#database) return null;
    const query = this.#database
      .selectFrom("abandonments")
      .select("createdAt")
      .where("player", "=", player)
      .where("createdAt", ">", Date.now() - ABANDONMENT_MEMORY_MS)
      .orderBy("createdAt", "desc");
    const games = await inTime(query.execute(), []);
    if (!games[0] || games.length < WAIT.afterGames) return null;
    const waitMs = Math.min(WAIT.firstMs * 2 ** (games.length - WAIT.afterGames), WAIT.longestMs);
    const retryAfterMs = games[0].createdAt + waitMs - Date.now();
    if (retryAfterMs <= 0) return null;
    const message = `You have left several quick matches without resigning. Wait ${Math.ceil(retryAfterMs / 60_000)} min for the next.`;
    // Not `rate-limited`, which clients wait out without a word.
    return refuse("not-allowed", message, { cause: "abandoned-games", retryAfterMs });
  }
}

async function inTime<T>(lookup: Promise<T>, otherwise: T): Promise<T> {
  const done = new AbortController();
  try {
    return await Promise.race([lookup, sleep(MAX_LOOKUP_MS, otherwise, { signal: done.signal })]);
  } catch {
    return otherwise;
  } finally {
    done.abort();
  }
}
