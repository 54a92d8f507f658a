/** Uses every type, field and argument of release 1's `battleship/server`. */
import { startServer, type RunningServer, type ServerOptions } from "battleship/server";
import { accepts, read } from "./shapes.ts";

export function options(text: string, number: number, flag: boolean) {
  accepts<ServerOptions>(
    {},
    { port: number, host: text, redis: text, keyPrefix: text, dataDir: text, publicUrl: text },
    { allowedOrigins: [text], trustProxy: [text], rateLimits: flag, loadToken: text, chat: flag },
    { trustProxy: number, maxConnections: number, botDelayMs: number },
    { retentionDays: number, metricsPort: number },
  );
  accepts<ServerOptions["redisMode"]>("single", "cluster");
  accepts<ServerOptions["logLevel"]>("trace", "debug", "info", "warn", "error", "fatal", "silent");
}

export function running(options: ServerOptions, server: RunningServer) {
  read<Promise<RunningServer>>(startServer());
  read<Promise<RunningServer>>(startServer(options));
  read<{ url: string; port: number; close(): Promise<void> }>(server);
}
