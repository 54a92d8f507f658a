/** The part of a node behind its doors: rooms, quick match, and what needs the database. */
import type { Logger } from "pino";
import { startDatabaseServices } from "./database-services.ts";
import type { DatabaseServices } from "./http/route.ts";
import { Jobs } from "./jobs/jobs.ts";
import { QuickMatch } from "./matchmaking/quick-match.ts";
import { ratedTickets } from "./matchmaking/rated-tickets.ts";
import type { Storage } from "./open-storage.ts";
import type { Metrics } from "./ops/metrics.ts";
import type { Settings } from "./ops/settings.ts";
import { ComputerPacer } from "./rooms/live/computer-pacer.ts";
import { Registry } from "./rooms/live/registry.ts";
import { Rooms } from "./rooms/live/rooms.ts";
import { Safeguards } from "./safeguards/safeguards.ts";
import type { WordLists } from "./safeguards/text-filter.ts";

export interface Core {
  rooms: Rooms;
  quickMatch: QuickMatch;
  withDatabase?: DatabaseServices;
  /** Lets the commands and jobs that have begun finish, and takes no more. */
  finishWork(): Promise<void>;
  closeStorage(): Promise<void>;
}

interface CoreOptions {
  settings: Settings;
  logger: Logger;
  metrics: Metrics;
  words: WordLists;
}

/** If it fails, it closes the storage. */
export async function startCore(
  { store, database }: Storage,
  { settings, logger, metrics, words }: CoreOptions,
): Promise<Core> {
  const safeguards = new Safeguards({ words, database, hints: store.hints });
  const jobs = database && new Jobs(database, logger, metrics);
  const registry = database && jobs && new Registry(database, jobs, store);
  const computer = new ComputerPacer(settings.botDelayMs);
  const rooms = new Rooms({ store, logger, metrics, computer, settings, safeguards, registry });
  const quickMatch = new QuickMatch(rooms, database && ratedTickets(database));
  let withDatabase: Awaited<ReturnType<typeof startDatabaseServices>> | undefined;

  async function finishWork(): Promise<void> {
    quickMatch.close();
    safeguards.sanctions.close();
    await Promise.all([jobs?.close(), withDatabase?.close(), rooms.close()]);
  }
  async function closeStorage(): Promise<void> {
    await store.close();
    await database?.destroy();
  }

  try {
    await safeguards.sanctions.start();
    if (database && jobs) {
      withDatabase = await startDatabaseServices({ database, jobs, rooms }, settings, logger);
    }
  } catch (error) {
    await finishWork();
    await closeStorage();
    throw error;
  }
  return { rooms, quickMatch, withDatabase, finishWork, closeStorage };
}
