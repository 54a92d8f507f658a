/** Puts together everything that needs the database, and starts its jobs. */
import type { Logger } from "pino";
import { PasswordHasher } from "./accounts/password-hasher.ts";
import { SESSION_IDLE_MS, SignIns } from "./accounts/sign-ins.ts";
import { ACTIVE_MS } from "./archive/ratings.ts";
import { reviewRoom } from "./archive/review-room.ts";
import type { Database } from "./database/database.ts";
import type { DatabaseServices } from "./http/route.ts";
import type { Jobs } from "./jobs/jobs.ts";
import { AccountLimits } from "./limits/account-limits.ts";
import { PlayerAddresses } from "./moderation/addresses.ts";
import { NodeSurvey } from "./moderation/node-survey.ts";
import { purgeModeration } from "./moderation/retention.ts";
import { Inboxes } from "./notifications/inboxes.ts";
import { notifyRoom } from "./notifications/notify-room.ts";
import { PushSender } from "./notifications/push-sender.ts";
import type { Settings } from "./ops/settings.ts";
import { ARCHIVE_JOB, NOTIFY_JOB } from "./rooms/live/registry.ts";
import type { Rooms } from "./rooms/live/rooms.ts";
import { DAY_MS } from "./rooms/log/retention.ts";
import { TOURNAMENT_JOB } from "./tournaments/copy.ts";
import { direct } from "./tournaments/director.ts";
import { Tournaments } from "./tournaments/tournaments.ts";

const PURGE_EVERY_MS = 3600_000;
/** Longer than the slowest placing clock. */
const KEEP_UNUSED_MS = 90 * DAY_MS;

export async function startDatabaseServices(
  { database, jobs, rooms }: { database: Database; jobs: Jobs; rooms: Rooms },
  settings: Settings,
  logger: Logger,
): Promise<DatabaseServices & { close(): Promise<void> }> {
  await jobs.repeat("purge", PURGE_EVERY_MS, () => purge(database));
  const { metrics, safeguards } = rooms.context;
  const push = await PushSender.open(database, settings, { logger, metrics });
  const { hints } = rooms.context.store;
  const signIns = new SignIns(database, hints);
  const tournaments = new Tournaments(database, rooms, logger);
  const survey = new NodeSurvey(hints);
  const services = {
    ...{ database, jobs, rooms, push, signIns, tournaments, pushServices: settings.pushServices },
    ...{ safeguards, survey, addresses: new PlayerAddresses(database, survey) },
    inboxes: new Inboxes(hints),
    hasher: new PasswordHasher(),
    accountLimits: new AccountLimits(settings.rateLimits),
    async close(): Promise<void> {
      signIns.close();
      await Promise.all([push.close(), tournaments.close()]);
    },
  };
  jobs.handle(ARCHIVE_JOB, ({ key, createdAt }) => reviewRoom(services, key, createdAt));
  jobs.handle(NOTIFY_JOB, ({ key }) => notifyRoom(services, key));
  tournaments.jobs.handle(TOURNAMENT_JOB, ({ key }) => direct(tournaments, key));
  return services;
}

/** Deletes what is kept only for a time. */
export async function purge(database: Database, now = Date.now()): Promise<void> {
  const statements = [
    database.deleteFrom("passkeyChallenges").where("expiresAt", "<", now),
    database.deleteFrom("tickets").where("expiresAt", "<", now),
    database.deleteFrom("notices").where("createdAt", "<", now - KEEP_UNUSED_MS),
    database.deleteFrom("pushSubscriptions").where("renewedAt", "<", now - KEEP_UNUSED_MS),
    database
      .deleteFrom("credentials")
      .where("kind", "=", "session")
      .where("usedAt", "<", now - SESSION_IDLE_MS),
    database
      .updateTable("ratings")
      .set({ board: null })
      .where("board", "is not", null)
      .where("playedAt", "<", now - ACTIVE_MS),
  ];
  for (const statement of statements) await statement.execute();
  await purgeModeration(database, now);
}
