/** Where players connect from. It is in a node's memory, and stored only for one who is reported. */
import { LRUCache } from "lru-cache";
import type { Database } from "../database/database.ts";
import { DAY_MS } from "../rooms/log/retention.ts";
import type { NodeSurvey } from "./node-survey.ts";

export class PlayerAddresses {
  readonly #database: Database;
  readonly #survey: NodeSurvey;
  readonly #seen = new LRUCache<string, { address: string; seenAt: number }>({
    max: 50_000,
    ttl: DAY_MS,
  });

  constructor(database: Database, survey: NodeSurvey) {
    this.#database = database;
    this.#survey = survey;
    survey.answer("address", (player) => this.#seen.get(player));
  }

  note(player: string, address: string): void {
    this.#seen.set(player, { address, seenAt: Date.now() });
  }

  /** So that it outlasts the node's memory, until a moderator reads the report. */
  async keep(player: string): Promise<void> {
    const address = await this.#askNodes(player);
    if (address === undefined) return;
    const row = { player, address, createdAt: Date.now() };
    await this.#database
      .insertInto("addresses")
      .values(row)
      .onConflict((conflict) => conflict.column("player").doUpdateSet(row))
      .execute();
  }

  async find(player: string): Promise<string | undefined> {
    const kept = this.#database.selectFrom("addresses").select("address");
    return (
      (await this.#askNodes(player)) ??
      (await kept.where("player", "=", player).executeTakeFirst())?.address
    );
  }

  async #askNodes(player: string): Promise<string | undefined> {
    const sightings = await this.#survey.ask("address", player);
    return sightings.sort((a, b) => b.seenAt - a.seenAt)[0]?.address;
  }
}
