/** Everything that is stored about an account, as one JSON text that is made a game at a time. */
import type { GameRecord } from "../../shared/protocol/events.ts";
import type { SignIn } from "../accounts/context.ts";
import { listCredentials } from "../accounts/credentials.ts";
import { listFollowed } from "../accounts/follows.ts";
import { describeAccount } from "../accounts/names.ts";
import { listPasskeys } from "../accounts/passkeys.ts";
import { OutageError } from "../ops/outage-error.ts";
import { backgroundPayer } from "../rooms/background.ts";
import { readArchivedLog } from "../rooms/live/registry.ts";
import type { Player } from "../rooms/principal.ts";
import { recordOfEntries } from "../rooms/record.ts";
import type { ArchiveContext } from "./context.ts";
import { readGames } from "./history.ts";
import { exportModeration } from "./moderation-rows.ts";
import { readOpenGames } from "./open-games.ts";
import { readProfile } from "./profile.ts";

const GAMES_PER_PAGE = 50;

/** Hashes and keys are left out: they tell their owner nothing, and would help a thief of the file. */
export async function* exportAccount(
  context: ArchiveContext,
  signIn: SignIn,
  principal: Player,
): AsyncGenerator<string> {
  const { database } = context;
  const { id, name } = signIn.account;
  const profile = await readProfile(context, name, id);
  const open = await readOpenGames(context, principal);
  if (!profile.ok || !open.ok) throw new OutageError("The account could not be read.");
  const subscriptions = database.selectFrom("pushSubscriptions").where("player", "=", id);
  const head = {
    exportedAt: Date.now(),
    account: describeAccount(signIn.account),
    profile: profile.value,
    sessions: await listCredentials(database, signIn, "session"),
    tokens: await listCredentials(database, signIn, "token"),
    passkeys: await listPasskeys(database, signIn),
    following: (await listFollowed(database, id)).map((player) => player.name),
    pushSubscriptions: await subscriptions.select(["credential", "renewedAt"]).execute(),
    tournamentsEntered: await database
      .selectFrom("entrants")
      .select(["tournament", "rating", "status"])
      .where("account", "=", id)
      .execute(),
    tournamentsHosted: await database
      .selectFrom("tournaments")
      .select(["code", "createdAt"])
      .where("host", "=", id)
      .execute(),
    ...(await exportModeration(database, id)),
    openGames: open.value.games,
  };
  yield `${JSON.stringify(head).slice(0, -1)},"games":[`;

  let [after, separator] = ["" as string | null, "\n"];
  while (after !== null) {
    const page = await readGames(context, id, { limit: GAMES_PER_PAGE, after, isOwner: true });
    for (const [gameId, game] of page.games) {
      const record = await readRecordOf(context, principal, gameId, game.room);
      yield separator + JSON.stringify({ ...game, record });
      separator = ",\n";
    }
    after = page.next;
  }
  yield "\n]}\n";
}

/** A long history takes its turns in the work queue, but is never refused half-way. */
async function readRecordOf(
  { database, rooms }: ArchiveContext,
  { limiter }: Player,
  id: string,
  room: string,
): Promise<GameRecord | null> {
  const entries = await readArchivedLog(database, id);
  const steps = recordOfEntries(room, entries ?? [], { safeguards: rooms.context.safeguards });
  const record = await rooms.context.work.run(backgroundPayer(limiter), steps);
  return record.ok ? record.value : null;
}
