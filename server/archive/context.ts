/** What the archive's operations share. */
import type { Database } from "../database/database.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { Rooms } from "../rooms/live/rooms.ts";

export interface ArchiveContext {
  database: Database;
  jobs: Jobs;
  rooms: Rooms;
}
