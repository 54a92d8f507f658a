/** The operations behind reporting and blocking. */
import type { Result } from "../../shared/core/result.ts";
import { noDatabase } from "../database/no-database.ts";
import { blockPlayer, listBlocks, unblockPlayer } from "../moderation/blocks.ts";
import type { ModerationContext } from "../moderation/context.ts";
import { reportPlayer } from "../moderation/reporting.ts";
import type { Player } from "../rooms/principal.ts";
import type { ReplyOf } from "../../shared/protocol/commands.ts";
import { forPlayers, type Call, type Handler } from "./handler.ts";
import type { Fields } from "./schemas.ts";

type SafetyCommand = "report" | "block" | "unblock" | "blocks";

export const SAFETY_HANDLERS: { [Name in SafetyCommand]: Handler<Name> } = {
  report: withDatabase<"report">((context, { principal, connection }, fields) =>
    reportPlayer(context, { principal, address: connection.address }, fields),
  ),
  block: withDatabase<"block">((context, call, fields) =>
    blockPlayer(context, call.principal, fields),
  ),
  unblock: withDatabase<"unblock">((context, call, { block }) =>
    unblockPlayer(context, call.principal, block),
  ),
  blocks: withDatabase<"blocks">((context, call, fields) =>
    listBlocks(context, call.principal, fields),
  ),
};

/** Each can be repeated safely, and so has no use for the command's `id`. */
function withDatabase<Name extends SafetyCommand>(
  operation: (
    context: ModerationContext,
    call: Call<Player>,
    fields: Fields<Name>,
  ) => Promise<Result<ReplyOf<Name>>>,
): Handler<Name> {
  return forPlayers<Name>(async (call, fields) => {
    delete fields.id;
    return call.moderation ? operation(call.moderation, call, fields) : noDatabase();
  });
}
