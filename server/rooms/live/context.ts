/** What all the rooms of one node share. */
import type { Logger } from "pino";
import type { WorkQueue } from "../../limits/work-queue.ts";
import type { Clock } from "../../ops/clock.ts";
import type { Metrics } from "../../ops/metrics.ts";
import type { Settings } from "../../ops/settings.ts";
import type { Safeguards } from "../../safeguards/safeguards.ts";
import type { ExpiringMap } from "../../store/expiring-map.ts";
import type { Store } from "../../store/store.ts";
import type { ComputerPacer } from "./computer-pacer.ts";
import type { Registry } from "./registry.ts";

export interface RoomContext {
  store: Store;
  clock: Clock;
  logger: Logger;
  metrics: Metrics;
  work: WorkQueue;
  computer: ComputerPacer;
  safeguards: Safeguards;
  /** Absent on a server without a database. */
  registry?: Registry;
  /** By room, when each seat's player left. It outlasts the room's eviction. */
  departures: ExpiringMap<[number, number]>;
  settings: Pick<Settings, "chat" | "lobby" | "claimSeconds" | "retentionDays">;
}
