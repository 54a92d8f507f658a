/** Reporting and blocking, for a guest or an account, on a server with a database. */
import type { Block, PlayerReference, ReportOptions } from "../../shared/protocol/safety.ts";
import { connectionOf, type Client } from "./client.ts";

/** Each call can be repeated safely. A refusal is a `BattleshipError`. */
export interface SafetyApi {
  /** The server attaches the evidence. */
  report(options: ReportOptions): Promise<void>;
  /** No quick match with that player, and no challenge or chat from them. They are not told. */
  block(player: PlayerReference): Promise<Block>;
  unblock(id: string): Promise<void>;
  /** All your blocks, or the one on that player. */
  blocks(player?: PlayerReference): Promise<Block[]>;
}

export function safetyApi(client: Client): SafetyApi {
  const connection = connectionOf(client);
  return {
    async report(options) {
      await connection.send("report", options);
    },
    block: async (player) => (await connection.send("block", player)).block,
    async unblock(block) {
      await connection.send("unblock", { block });
    },
    blocks: async (player = {}) => (await connection.send("blocks", player)).blocks,
  };
}
