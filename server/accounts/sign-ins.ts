/**
 * Finds whom a cookie or a token stands for, and watches the sign-ins of this node's open sockets:
 * it marks their accounts as online, and ends those that are revoked on any node.
 */
import { LRUCache } from "lru-cache";
import type { Database } from "../database/database.ts";
import type { CredentialRow } from "../database/tables.ts";
import type { Hints } from "../store/store.ts";
import type { SignIn } from "./context.ts";
import { hashOf } from "./secrets.ts";

export const SESSION_IDLE_MS = 365 * 24 * 3600_000;
/** The hint of a revocation may be lost, so every open sign-in is checked this often. */
const CHECK_EVERY_MS = 4000;
const ONLINE_LEASE_MS = 60_000;
/** A request writes the time of use only if the stored one is older than this. */
const USE_PRECISION_MS = 600_000;
const IDS_PER_QUERY = 500;

interface Watched {
  account: string;
  onRevoked: Set<() => void>;
  /** When this node last wrote `onlineUntil`. */
  markedAt: number;
}

export class SignIns {
  readonly #database: Database;
  readonly #hints: Hints;
  /** By credential. */
  readonly #watched = new Map<string, Watched>();
  /** By hash. With the database away, a player whose link drops can still come back to this node. */
  readonly #known = new LRUCache<string, SignIn>({ max: 20_000, ttl: 3600_000 });
  readonly #timer = setInterval(() => void this.#maintain(), CHECK_EVERY_MS);
  #isMaintaining = false;

  constructor(database: Database, hints: Hints) {
    this.#database = database;
    this.#hints = hints;
    hints.subscribe("revoked", (account) => this.#recheck(account));
  }

  async find(kind: CredentialRow["kind"], secret: string): Promise<SignIn | null> {
    const hash = hashOf(secret);
    const row = await this.#database
      .selectFrom("credentials")
      .innerJoin("accounts", "accounts.id", "credentials.account")
      .select(["accounts.id", "name", "bot", "accounts.createdAt"])
      .select(["credentials.id as credential", "usedAt"])
      .where((eb) => eb.and({ hash, kind }))
      .executeTakeFirst();
    if (!row) return null;
    const { credential, usedAt, ...account } = row;
    if (Date.now() - usedAt > USE_PRECISION_MS) {
      // A database that is full can still tell who this is.
      await this.#mark([credential], { usedAt: Date.now() }).catch(() => undefined);
    }
    return { account, credential };
  }

  /** As `find`, but with the database away it accepts a sign-in that this node has lately accepted. */
  async findForSocket(kind: CredentialRow["kind"], secret: string): Promise<SignIn | null> {
    const key = kind + hashOf(secret);
    try {
      const found = await this.find(kind, secret);
      this.#known.set(key, found ?? undefined);
      return found;
    } catch (error) {
      const known = this.#known.get(key);
      if (known) return known;
      throw error;
    }
  }

  /** Returns the function that stops watching. */
  watch({ account, credential }: SignIn, onRevoked: () => void): () => void {
    let watched = this.#watched.get(credential);
    if (!watched) {
      watched = { account: account.id, onRevoked: new Set(), markedAt: 0 };
      this.#watched.set(credential, watched);
      this.#markOnline([credential]).catch(() => undefined);
    }
    const listeners = watched.onRevoked.add(onRevoked);
    return () => listeners.delete(onRevoked);
  }

  /** Call it after deleting any of the account's credentials. */
  announceRevocation(account: string): void {
    this.#recheck(account);
    this.#hints.publish("revoked", account);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #forget(test: (known: SignIn) => boolean): void {
    for (const [key, known] of [...this.#known]) {
      if (test(known)) this.#known.delete(key);
    }
  }

  #recheck(account: string): void {
    this.#forget((known) => known.account.id === account);
    this.#endRevoked(this.#idsWhere((each) => each.account === account)).catch(() => undefined);
  }

  async #maintain(): Promise<void> {
    if (this.#isMaintaining) return;
    this.#isMaintaining = true;
    const departed = this.#idsWhere(({ onRevoked }) => onRevoked.size === 0);
    for (const id of departed) this.#watched.delete(id);
    const renewBefore = performance.now() - ONLINE_LEASE_MS / 2;
    try {
      await this.#endRevoked(this.#idsWhere(() => true));
      await this.#mark(departed, { onlineUntil: 0 });
      await this.#markOnline(
        this.#idsWhere(({ markedAt }) => markedAt <= Math.max(renewBefore, 0)),
      );
    } catch {
      // The driver has logged it. Players who are connected play on.
    }
    this.#isMaintaining = false;
  }

  async #endRevoked(ids: string[]): Promise<void> {
    for (const batch of batchesOf(ids)) {
      const query = this.#database.selectFrom("credentials").select(["id", "onlineUntil"]);
      const rows = await query.where("id", "in", batch).execute();
      const onlineUntil = new Map(rows.map((row) => [row.id, row.onlineUntil]));
      for (const id of batch) {
        const watched = this.#watched.get(id);
        if (!watched) continue;
        // Another node has seen this sign-in's last socket there close.
        if (onlineUntil.get(id) === 0) watched.markedAt = 0;
        if (onlineUntil.has(id)) continue;
        this.#watched.delete(id);
        this.#forget((known) => known.credential === id);
        for (const end of watched.onRevoked) end();
      }
    }
  }

  async #markOnline(ids: string[]): Promise<void> {
    await this.#mark(ids, { usedAt: Date.now(), onlineUntil: Date.now() + ONLINE_LEASE_MS });
    for (const id of ids) {
      const watched = this.#watched.get(id);
      if (watched) watched.markedAt = performance.now();
    }
  }

  async #mark(ids: string[], times: Partial<CredentialRow>): Promise<void> {
    for (const batch of batchesOf(ids)) {
      await this.#database.updateTable("credentials").set(times).where("id", "in", batch).execute();
    }
  }

  #idsWhere(test: (watched: Watched) => boolean): string[] {
    return [...this.#watched].flatMap(([id, watched]) => (test(watched) ? id : []));
  }
}

function* batchesOf(ids: string[]): Generator<string[]> {
  for (let at = 0; at < ids.length; at += IDS_PER_QUERY) yield ids.slice(at, at + IDS_PER_QUERY);
}
