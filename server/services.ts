/** The parts of a node that its sockets and its routes share. */
import type { Logger } from "pino";
import type { Limits } from "./limits/limits.ts";
import type { QuickMatch } from "./matchmaking/quick-match.ts";
import type { Metrics } from "./ops/metrics.ts";
import type { Settings } from "./ops/settings.ts";
import type { Rooms } from "./rooms/rooms.ts";
import type { Listings } from "./store/lobby.ts";
import type { Logs } from "./store/store.ts";

export interface Services {
  settings: Settings;
  logger: Logger;
  metrics: Metrics;
  limits: Limits;
  rooms: Rooms;
  logs: Logs;
  listings: Listings;
  quickMatch: QuickMatch;
  isDraining(): boolean;
  /** Whether the store answers and the node is not draining. */
  isReady(): Promise<boolean>;
}
