/** Puts a node together, starts it, and drains it. */
import type { Server as HttpServer } from "node:http";
import type { Socket } from "node:net";
import { hostname } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Logger } from "pino";
import { startCore, type Core } from "./core.ts";
import { readGauges } from "./gauges.ts";
import { createApp, type HttpServices } from "./http/app.ts";
import { listen } from "./http/listen.ts";
import { createHttpServer, limitPipelining } from "./http/server.ts";
import { LimitSummary } from "./limits/limit-summary.ts";
import { Limits } from "./limits/limits.ts";
import { Overload } from "./limits/overload.ts";
import type { Storage } from "./open-storage.ts";
import { addressesOf } from "./ops/addresses.ts";
import { createMetrics, NO_METRICS, type Gauges } from "./ops/metrics.ts";
import type { Settings } from "./ops/settings.ts";
import { VERSION } from "./ops/version.ts";
import { readWordLists } from "./safeguards/text-filter.ts";
import { createSocketServer, openGateway, type SocketServices } from "./sockets/gateway.ts";

export interface RunningServer {
  /** Where this machine reaches it. */
  url: string;
  port: number;
  /** Finishes the commands that have begun, and lets the clients move to another node. */
  close(): Promise<void>;
}

const CLOSE_TIMEOUT_MS = 1000;

/** The ports are taken first, so that a second start fails before it has touched the store. */
export async function startNode(
  settings: Settings,
  logger: Logger,
  openStorage: () => Promise<Storage>,
): Promise<RunningServer> {
  const { host, metricsPort } = settings;
  const limits = new Limits(settings);
  const io = createSocketServer();
  const http = createHttpServer(`${io.path()}/`);
  const words = readWordLists(settings);
  const connections = (): number => io.sockets.sockets.size;
  let readCoreGauges = (): Promise<Partial<Gauges>> => Promise.resolve({});
  const monitoring =
    metricsPort === undefined
      ? null
      : createMetrics(async () => ({
          connections: connections(),
          max_connections: limits.maxConnections,
          ...(await readCoreGauges()),
        }));

  const destroy = (socket: Socket): void => void socket.destroy();
  http.on("connection", destroy);
  const metrics = monitoring?.metrics ?? NO_METRICS;
  let port: number, core: Core;
  try {
    port = await listen(http, { port: settings.port, host, flag: "--port" });
    if (monitoring) {
      const flag = "--metrics-port";
      const taken = await listen(monitoring.server, { port: metricsPort ?? 0, host, flag });
      const url = `${addressesOf(host, taken).localUrl}/metrics`;
      logger.info({ url }, `Metrics: ${url}`);
    }
    core = await startCore(await openStorage(), { settings, logger, metrics, words });
  } catch (error) {
    for (const server of [http, monitoring?.server]) server?.close();
    throw error;
  }

  let draining: Promise<void> | null = null;
  const { rooms, quickMatch, withDatabase } = core;
  const { store } = rooms.context;
  readCoreGauges = () => readGauges(core);
  const limitSummary = new LimitSummary(logger);
  const overload = new Overload();
  const stopWatchingLoad = overload.watch(connections);
  const addresses = addressesOf(host, port);
  const services: HttpServices & SocketServices = {
    ...{
      settings,
      addresses,
      logger,
      metrics,
      limits,
      limitSummary,
      overload,
      rooms,
      quickMatch,
      withDatabase,
    },
    isDraining: () => draining !== null,
    isReady: async () => draining === null && (await succeeds(store.checkReady())),
  };
  http.on("request", createApp(services));
  openGateway(io, http, services);
  limitPipelining(http);
  http.off("connection", destroy);
  // Running out of open files surfaces here, and must not stop the games that are under way.
  http.on("error", (error) => logger.error({ err: error }, "A connection could not be accepted."));

  const identity = { id: withDatabase?.survey.nodeId ?? "", host: `${hostname()}:${port}` };
  const startedAt = Date.now();
  withDatabase?.survey.answer("status", () => ({
    ...{ ...identity, startedAt, isDraining: draining !== null },
    ...{ connections: connections(), rooms: rooms.size, spectators: rooms.spectators },
  }));

  logger.info({ version: VERSION, node: process.version }, "The node has started.");
  const { localUrl, lanUrl } = addresses;
  const links = { Local: localUrl, LAN: lanUrl, Public: settings.publicUrl };
  for (const [name, url] of Object.entries(links)) {
    if (url) logger.info({ url }, `${name}:`.padEnd(9) + url);
  }

  const sockets = trackSockets(http);
  async function drain(): Promise<void> {
    logger.info({ connections: connections(), rooms: rooms.size }, "The node is draining.");
    await core.finishWork();
    // The last replies are a few promises behind their jobs.
    await setImmediate();
    // Closing the transports, unlike disconnecting the sockets, makes clients reconnect.
    for (const socket of io.sockets.sockets.values()) socket.conn.close();
    monitoring?.server.close().closeAllConnections();
    const closeTimeout = setTimeout(() => sockets.forEach(destroy), CLOSE_TIMEOUT_MS);
    await new Promise((resolve) => http.close(resolve));
    clearTimeout(closeTimeout);
    io.engine.close();
    await core.closeStorage();
    limitSummary.close();
    stopWatchingLoad();
    logger.info({ seconds: Math.round((Date.now() - startedAt) / 1000) }, "The node has stopped.");
  }
  return { url: localUrl, port, close: () => (draining ??= drain()) };
}

function succeeds(attempt: Promise<unknown>): Promise<boolean> {
  return attempt.then(
    () => true,
    () => false,
  );
}

/** `closeAllConnections` does not reach those that have become WebSockets. */
function trackSockets(http: HttpServer): Set<Socket> {
  const sockets = new Set<Socket>();
  function forget(this: Socket): void {
    sockets.delete(this);
  }
  http.on("connection", (socket) => sockets.add(socket.on("close", forget)));
  return sockets;
}
