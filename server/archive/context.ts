/** What the archive's operations share. */
import type { Database } from "../database/database.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Safeguards } from "../safeguards/safeguards.ts";

/** What reading needs. */
export interface Archive {
  database: Database;
  safeguards: Safeguards;
}

export interface ArchiveContext extends Archive {
  jobs: Jobs;
  rooms: Rooms;
}
