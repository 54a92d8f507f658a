/** A node's copy of the sanctions in force, so that they hold with no query, and with the database away. */
import { randomUUID } from "node:crypto";
import { Mutex } from "async-mutex";
import { refuse, type Refused } from "../../shared/core/result.ts";
import type { SanctionKind } from "../../shared/protocol/moderation.ts";
import type { Announcement } from "../../shared/protocol/safety.ts";
import { isAccount } from "../../shared/room/player-id.ts";
import type { Database } from "../database/database.ts";
import type { SanctionRow } from "../database/moderation-tables.ts";
import type { Hints } from "../store/store.ts";

/** The setting that changes with every change of the sanctions. */
const REVISION = "sanctions";
/** The hint of a change may be lost, and the shell may have no way to send one. */
const CHECK_EVERY_MS = 2000;

type Held = Pick<SanctionRow, "kind" | "subject" | "id" | "reason" | "expiresAt">;

/** Call it in the transaction that changes a sanction, and `announce` after it. */
export async function markSanctionsChanged(transaction: Database): Promise<void> {
  const row = { name: REVISION, value: randomUUID() };
  await transaction
    .insertInto("settings")
    .values(row)
    .onConflict((conflict) => conflict.column("name").doUpdateSet(row))
    .execute();
}

export class Sanctions {
  readonly #database: Database | undefined;
  readonly #hints: Hints | undefined;
  readonly #listeners = new Set<(changed: Held[]) => void>();
  readonly #loading = new Mutex();
  #held = new Map<string, Held>();
  #revision: string | undefined;
  /** It goes up with each change. */
  version = 0;
  #timer: NodeJS.Timeout | undefined;

  /** Without a database there are none. */
  constructor(database?: Database, hints?: Hints) {
    this.#database = database;
    this.#hints = hints;
  }

  /** Loads them, and keeps them current until `close`. */
  async start(): Promise<void> {
    if (!this.#database) return;
    await this.#load();
    // The driver has logged a failure, and what is held stays in force.
    const check = (): void => void this.#load().catch(() => undefined);
    this.#hints?.subscribe(REVISION, check);
    this.#timer = setInterval(() => this.#loading.isLocked() || check(), CHECK_EVERY_MS);
  }

  /** Resolves when this node has the change. */
  announce(): Promise<void> {
    this.#hints?.publish(REVISION, "");
    return this.#load();
  }

  /** The listener gets those that are new or have been lifted. */
  onChange(listener: (changed: Held[]) => void): void {
    this.#listeners.add(listener);
  }

  find(kind: SanctionKind, subject: string | null): Held | undefined {
    if (this.#held.size === 0 || subject === null) return undefined;
    const found = this.#held.get(`${kind} ${subject}`);
    return found && (found.expiresAt ?? Infinity) > Date.now() ? found : undefined;
  }

  /** A ban on an address spares accounts, which can be banned by name. */
  checkBan(player: string | null, address: string | null = null): Refused | null {
    const own = this.find("ban", player);
    const ban = own ?? (isAccount(player ?? "") ? undefined : this.find("address-ban", address));
    if (!ban) return null;
    const who = own ? "You are" : "Your network's address is";
    return refuse("banned", `${who} banned from this server ${describe(ban)}`, {
      ...detailsOf(ban),
      ...(!own && { cause: "address" }),
    });
  }

  checkMute(player: string): Refused | null {
    const mute = this.find("mute", player);
    if (!mute) return null;
    const message = `A moderator has turned off your chat ${describe(mute)}`;
    return refuse("not-allowed", message, { cause: "muted", ...detailsOf(mute) });
  }

  get announcement(): Announcement | null {
    const found = this.find("announcement", "");
    return found ? { text: found.reason, until: found.expiresAt ?? 0 } : null;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #load(): Promise<void> {
    return this.#loading.runExclusive(async () => {
      const database = this.#database;
      const setting = database?.selectFrom("settings").select("value").where("name", "=", REVISION);
      const revision = (await setting?.executeTakeFirst())?.value;
      if (!database || revision === this.#revision) return;
      const rows = await database
        .selectFrom("sanctions")
        .select(["kind", "subject", "id", "reason", "expiresAt"])
        .execute();
      const before = this.#held;
      this.#held = new Map(rows.map((row) => [`${row.kind} ${row.subject}`, row]));
      this.#revision = revision;
      this.version++;
      const changed = [...missingFrom(before, this.#held), ...missingFrom(this.#held, before)];
      for (const listener of this.#listeners) listener(changed);
    });
  }
}

function missingFrom(these: Map<string, Held>, others: Map<string, Held>): Held[] {
  return [...others].flatMap(([key, held]) => (these.get(key)?.id === held.id ? [] : held));
}

function detailsOf({ reason, expiresAt }: Held): { reason: string; until: number | null } {
  return { reason, until: expiresAt };
}

function describe({ reason, expiresAt }: Held): string {
  const end = expiresAt && new Date(expiresAt).toISOString().slice(0, 16).replace("T", " ");
  return `${end ? `until ${end} UTC` : "for good"}. The reason: ${reason}`;
}
