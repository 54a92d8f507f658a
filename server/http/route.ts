/** What a JSON route is: its address, who may call it, the shape of its input, and its operation. */
import type { Request, Response } from "express";
import type { Logger } from "pino";
import type { z } from "zod";
import type { Result } from "../../shared/core/result.ts";
import type { AccountContext, SignIn, Visitor } from "../accounts/context.ts";
import type { ArchiveContext } from "../archive/context.ts";
import type { LimitSummary } from "../limits/limit-summary.ts";
import type { Limits } from "../limits/limits.ts";
import type { ModerationContext } from "../moderation/context.ts";
import type { NoticeContext } from "../notifications/notify-room.ts";
import type { Addresses } from "../ops/addresses.ts";
import type { Metrics } from "../ops/metrics.ts";
import type { Settings } from "../ops/settings.ts";
import type { Respond } from "../rooms/access.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Principal } from "../rooms/principal.ts";

export type DatabaseServices = AccountContext &
  ArchiveContext &
  NoticeContext &
  ModerationContext & { pushServices: string[] };

export interface ApiServices {
  settings: Settings;
  addresses: Addresses;
  logger: Logger;
  metrics: Metrics;
  limits: Limits;
  limitSummary: LimitSummary;
  rooms: Rooms;
  /** Absent on a server without a database. */
  withDatabase?: DatabaseServices;
  isDraining(): boolean;
}

/**
 * - `anyone` gets the same answer, signed in or not.
 * - `optional`: a sign-in may show more.
 * - `account` needs a sign-in.
 * - `moderator` needs that of a moderator.
 */
export type Access = "anyone" | "optional" | SignedIn;
type SignedIn = "account" | "moderator";

type Fields<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

export interface Call<Level extends Access, Params, Query, Body> {
  services: ApiServices;
  request: Request;
  response: Response;
  visitor: Visitor;
  signIn: Level extends SignedIn ? SignIn : SignIn | null;
  principal: Level extends SignedIn
    ? Principal & { player: string; accountName: string }
    : Principal;
  params: Fields<Params>;
  query: Fields<Query>;
  body: Fields<Body>;
  /** Sends the reply at once, so that the time which encoding takes is the caller's. */
  respond: Respond<object>;
}

interface Description<Level extends Access, Params, Query, Body> {
  method: "get" | "post" | "put" | "delete";
  /** Under `/api`, with each parameter as `:name`. */
  path: string;
  summary: string;
  access: Level;
  /** It sets or reads a cookie, so no other site's page may call it. */
  ownOriginOnly?: true;
  /** A ban takes away neither a player's data nor their way out. */
  evenIfBanned?: true;
  /** The status of a success, if it is not 200. */
  status?: 201;
  params?: Params;
  query?: Query;
  body?: Body;
  /** The shape of a success. */
  reply: z.ZodType;
  /** Its media type, if that is not JSON. */
  replyType?: string;
}

type Reply = Promise<Result<object>> | Result<object>;
type Schema = z.ZodObject | undefined;
export type AnyCall = Call<Access, z.ZodObject, z.ZodObject, z.ZodObject>;

export type Route = Description<Access, Schema, Schema, Schema> &
  (
    | { needsDatabase: false; handle(call: AnyCall): Reply }
    | { needsDatabase: true; handle(call: AnyCall, services: DatabaseServices): Reply }
  );

export function route<
  Level extends Access,
  Params extends Schema = undefined,
  Query extends Schema = undefined,
  Body extends Schema = undefined,
>(
  description: Description<Level, Params, Query, Body>,
  handle: (call: Call<Level, Params, Query, Body>) => Reply,
): Route {
  return { ...description, needsDatabase: false, handle } as unknown as Route;
}

/** A route that a server without a database refuses. */
export function databaseRoute<
  Level extends Access,
  Params extends Schema = undefined,
  Query extends Schema = undefined,
  Body extends Schema = undefined,
>(
  description: Description<Level, Params, Query, Body>,
  handle: (call: Call<Level, Params, Query, Body>, services: DatabaseServices) => Reply,
): Route {
  return { ...description, needsDatabase: true, handle } as unknown as Route;
}
