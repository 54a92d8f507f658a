/** `battleship/server`: a node inside your own program. */
import { startNode, type RunningServer } from "./node.ts";
import { createLogger } from "./ops/logger.ts";
import { readSettings, type ServerOptions } from "./ops/settings.ts";
import { openStorage } from "./open-storage.ts";

export type { RunningServer, ServerOptions };

/** It reads no environment variables and handles no signals: those are the program's. */
export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const settings = readSettings(options);
  const logger = createLogger(settings.logLevel);
  return startNode(settings, logger, () => openStorage(settings, logger));
}
