/** The JSON routes. They show what a spectator may see, and nothing more. */
import { Router, type Request, type RequestHandler } from "express";
import { accept, refuse, type ErrorCode, type Result } from "../../shared/core/result.ts";
import type { Limits } from "../limits/limits.ts";
import { isNamed, namedOrigins } from "../limits/origins.ts";
import { readPublicList } from "../matchmaking/public-list.ts";
import type { Addresses } from "../ops/addresses.ts";
import type { Metrics } from "../ops/metrics.ts";
import type { Settings } from "../ops/settings.ts";
import type { Respond } from "../rooms/access.ts";
import { watchRoom } from "../rooms/follow.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Principal } from "../rooms/principal.ts";
import { readRecord } from "../rooms/record.ts";

export interface ApiServices {
  settings: Settings;
  addresses: Addresses;
  metrics: Metrics;
  limits: Limits;
  rooms: Rooms;
  isDraining(): boolean;
}

type Operation = (
  request: Request,
  principal: Principal,
  respond: Respond<object>,
) => Promise<Result<object>> | Result<object>;

const STATUSES: Partial<Record<ErrorCode, number>> = {
  "no-spectators": 403,
  "no-such-room": 404,
  "wrong-phase": 409,
  "rate-limited": 429,
  unavailable: 503,
};

export function apiRoutes(services: ApiServices): Router {
  const { settings, addresses, rooms } = services;
  const about = { publicUrl: settings.publicUrl ?? null, chat: settings.chat };
  const router = Router().use(allowOrigins(namedOrigins(settings)));
  const get = (path: string, operation: Operation): void => {
    router.get(path, handlerOf(services, operation));
  };

  get("/server", (request) => accept({ ...about, lanUrl: addresses.lanUrlFor(request) }));
  get("/rooms", ({ query }) => readPublicList(rooms.context.store.listings, query));
  get("/rooms/:room", ({ params }, principal, respond) =>
    watchRoom(rooms, principal, String(params.room), respond),
  );
  get("/rooms/:room/record", ({ params }, principal, respond) =>
    readRecord(rooms, principal, String(params.room), respond),
  );
  return router.use((_, response) => {
    response.status(404).json(refuse("bad-request", "There is no such route."));
  });
}

function handlerOf(services: ApiServices, operation: Operation): RequestHandler {
  return async (request, response) => {
    const limiter = services.limits.limiterFor(request);
    const principal = { player: null, limiter, isLoadTest: false, connection: null };
    const respond: Respond<object> = (body) => {
      if (!response.headersSent) response.json(body);
    };
    const refused = services.isDraining() ? refuse("unavailable") : limiter.chargeRequest();
    const result = refused ?? (await operation(request, principal, respond));
    if (result.ok) {
      respond(result.value);
      return;
    }
    const { code, details } = result.error;
    services.metrics.refused(code);
    if (details?.retryAfterMs)
      response.set("Retry-After", `${Math.ceil(details.retryAfterMs / 1000)}`);
    response.status(STATUSES[code] ?? 400).json(result);
  };
}

/** The pages that may connect may read these routes too. No answer is cached, so none needs `Vary`. */
function allowOrigins(origins: string[]): RequestHandler {
  return ({ headers: { origin } }, response, next) => {
    response.set("Cache-Control", "no-store");
    if (origin && isNamed(origin, origins)) response.set("Access-Control-Allow-Origin", origin);
    next();
  };
}
