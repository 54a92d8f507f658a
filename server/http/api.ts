/** The JSON routes. They show what a spectator may see, and nothing more. */
import { Router, type Request, type RequestHandler, type Response } from "express";
import { accept, refuse, type ErrorCode, type Result } from "../../shared/core/result.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import type { RoomState } from "../../shared/room/state.ts";
import type { Allowance } from "../limits/allowance.ts";
import { isNamed, namedOrigins } from "../limits/origins.ts";
import { readListings } from "../matchmaking/listings.ts";
import type { Addresses } from "../ops/addresses.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import { readEndedLog, recordOf } from "../rooms/record.ts";
import type { Services } from "../services.ts";

/** A body that is already encoded, so that its encoding can be timed. */
type Json = Buffer;

const STATUSES: Partial<Record<ErrorCode, number>> = {
  "no-spectators": 403,
  "no-such-room": 404,
  "wrong-phase": 409,
  "rate-limited": 429,
  unavailable: 503,
};

export function apiRoutes(services: Services, addresses: Addresses): Router {
  const { settings, limits, metrics, rooms, logs, listings } = services;

  function route(
    read: (request: Request, allowance: Allowance) => Promise<Result<Json>> | Result<Json>,
  ): RequestHandler {
    return async (request, response) => {
      const allowance = limits.allowanceFor(request);
      const refused = services.isDraining() ? refuse("unavailable") : allowance.request();
      const result = refused ?? (await read(request, allowance));
      if (!result.ok) metrics.refused(result.error.code);
      send(response, result);
    };
  }

  function roomRoute(
    read: (
      room: LiveRoom,
      state: RoomState,
      allowance: Allowance,
    ) => Promise<Result<Json>> | Result<Json>,
  ): RequestHandler {
    return route((request, allowance) => {
      const code = readRoomCode(String(request.params.room));
      if (code === null) return refuse("no-such-room");
      return rooms.run(code, async (room) => {
        const state = await room.confirm();
        const refused = allowance.guess(state !== null);
        if (refused || !state) return refused ?? refuse("no-such-room");
        if (!state.watchable) return refuse("no-spectators");
        return allowance.overtime() ?? read(room, state, allowance);
      });
    });
  }

  const about = { publicUrl: settings.publicUrl ?? null, chat: settings.chat };
  return Router()
    .use(shareWith(namedOrigins(settings)))
    .get(
      "/server",
      route((request) => encode({ ...about, lanUrl: addresses.lanUrlFor(request) })),
    )
    .get(
      "/rooms/:room",
      roomRoute((room, state, allowance) => allowance.timed(() => encode(room.view(state, null)))),
    )
    .get(
      "/rooms/:room/record",
      roomRoute(async (room, state, allowance) => {
        const log = await readEndedLog(logs, state);
        return allowance.timed(() => {
          const record = recordOf(room.code, log);
          return record.ok ? encode(record.value) : record;
        });
      }),
    )
    .get(
      "/rooms",
      route(async ({ query }) => {
        const page = await readListings(listings, query);
        return page.ok ? encode(page.value) : page;
      }),
    )
    .use((_, response) => {
      response.status(404).json(refuse("bad-request", "There is no such route."));
    });
}

/** The pages that may connect may read these routes too. No answer is cached, so none needs `Vary`. */
function shareWith(origins: string[]): RequestHandler {
  return ({ headers: { origin } }, response, next) => {
    response.set("Cache-Control", "no-store");
    if (origin && isNamed(origin, origins)) response.set("Access-Control-Allow-Origin", origin);
    next();
  };
}

function encode(body: object): Result<Json> {
  return accept(Buffer.from(JSON.stringify(body)));
}

function send(response: Response, result: Result<Json>): void {
  if (result.ok) {
    response.type("json").send(result.value);
    return;
  }
  if (result.error.code === "rate-limited") response.set("Retry-After", "1");
  response.status(STATUSES[result.error.code] ?? 400).json(result);
}
