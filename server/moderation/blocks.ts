/** Whom a player has blocked. The other is never told. */
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { Block, PlayerReference } from "../../shared/protocol/safety.ts";
import { newId } from "../accounts/secrets.ts";
import type { Database } from "../database/database.ts";
import { lockName } from "../database/locks.ts";
import type { Player } from "../rooms/principal.ts";
import type { ModerationContext, Records } from "./context.ts";
import { findSubject } from "./subjects.ts";

const ROW_BYTES = 300;

/** A repeat gives the same block. */
export async function blockPlayer(
  context: ModerationContext,
  principal: Player,
  reference: PlayerReference,
): Promise<Result<{ block: Block }>> {
  const { database, safeguards } = context;
  const subject =
    principal.limiter.chargeStorage(ROW_BYTES) ??
    (await findSubject(context, principal, reference));
  if (!subject.ok) return subject;
  const [blocker, blocked] = [principal.player, subject.value.player];
  const isHidden = safeguards.hidesName(blocked, subject.value.name, "public");
  const name = isHidden ? null : subject.value.name;
  const made = await database.transaction().execute(async (transaction) => {
    // Without the lock, commands that are sent together would all be under the limit.
    await lockName(transaction, "blocks");
    const [known] = await readBlocks(transaction, blocker, blocked);
    if (known) return accept({ block: known });
    const limit = LIMITS.blocksPerPlayer;
    if ((await readBlocks(transaction, blocker)).length >= limit) {
      const message = `You can block at most ${limit} players. Unblock one first.`;
      return refuse("too-large", message, { cause: "too-many-blocks", limit });
    }
    const block = { id: newId(), name, createdAt: Date.now() };
    await transaction
      .insertInto("blocks")
      .values({ blocker, blocked, ...block })
      .execute();
    return accept({ block });
  });
  safeguards.restrictions.announceBlocks(blocker);
  return made;
}

/** A block that has gone already is no error, so that the command can be repeated. */
export async function unblockPlayer(
  { database, safeguards }: Records,
  { player: blocker }: Player,
  id: string,
): Promise<Result<object>> {
  await database
    .deleteFrom("blocks")
    .where((eb) => eb.and({ blocker, id }))
    .execute();
  safeguards.restrictions.announceBlocks(blocker);
  return accept({});
}

export async function listBlocks(
  context: ModerationContext,
  principal: Player,
  reference: PlayerReference,
): Promise<Result<{ blocks: Block[] }>> {
  const isAboutOne = Object.keys(reference).length > 0;
  const subject = isAboutOne ? await findSubject(context, principal, reference) : null;
  if (subject?.ok === false) return subject;
  return accept({
    blocks: await readBlocks(context.database, principal.player, subject?.value.player),
  });
}

/** Signing up neither loses a guest's blocks nor gets round those of others. */
export async function carryBlocks(
  { database, safeguards }: Records,
  guests: string[],
  account: string,
): Promise<void> {
  if (guests.length === 0) return;
  const rows = await database
    .selectFrom("blocks")
    .selectAll()
    .where((eb) => eb.or([eb("blocker", "in", guests), eb("blocked", "in", guests)]))
    .orderBy("createdAt", "desc")
    .limit(LIMITS.blocksPerPlayer)
    .execute();
  const own = (player: string): string => (guests.includes(player) ? account : player);
  for (const row of rows) {
    const [blocker, blocked] = [own(row.blocker), own(row.blocked)];
    if (blocker === blocked) continue;
    const held = await safeguards.restrictions.blockedBy(blocker);
    // Twice the limit, since a block on a guest who signs up becomes two rows with one id.
    if (held.length >= 2 * LIMITS.blocksPerPlayer) continue;
    await database
      .insertInto("blocks")
      .values({ ...row, blocker, blocked })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    safeguards.restrictions.announceBlocks(blocker);
  }
}

/** The latest first. */
function readBlocks(database: Database, blocker: string, blocked?: string): Promise<Block[]> {
  return database
    .selectFrom("blocks")
    .select(["id", "name", "createdAt"])
    .distinct()
    .where((eb) => eb.and({ blocker, ...(blocked !== undefined && { blocked }) }))
    .orderBy("createdAt", "desc")
    .execute();
}
