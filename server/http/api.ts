/** Serves the JSON routes: limits, then the sign-in, then the input, and then the operation. */
import express, { Router, type Request, type RequestHandler, type Response } from "express";
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type ErrorCode, type Result } from "../../shared/core/result.ts";
import { noDatabase } from "../database/no-database.ts";
import { checkFields } from "../limits/fields.ts";
import { isNamed, isOwnRequest, namedOrigins } from "../limits/origins.ts";
import { authorize } from "./authorize.ts";
import type { AnyCall, ApiServices, Route } from "./route.ts";
import { ROUTES } from "./routes/all.ts";
import { STALLED_MS } from "./server.ts";

const STATUSES: Partial<Record<ErrorCode, number>> = {
  "not-signed-in": 401,
  "wrong-password": 401,
  banned: 403,
  "no-spectators": 403,
  "not-allowed": 403,
  "no-such-room": 404,
  "not-found": 404,
  "name-taken": 409,
  "wrong-phase": 409,
  "rate-limited": 429,
  unavailable: 503,
};

/** A password may wait its turn for longer than a reply may stay unread. */
const MAX_WAIT_MS = 150_000;

export function apiRoutes(services: ApiServices): Router {
  const router = Router().use(allowOrigins(namedOrigins(services.settings)));
  const readJson = express.json({ limit: LIMITS.requestBytes, inflate: false });
  for (const route of ROUTES) {
    router[route.method](route.path, route.body ? [readJson] : [], handlerOf(services, route));
  }
  return router.use((_, response) => {
    response.status(404).json(refuse("bad-request", "There is no such route."));
  });
}

function handlerOf(services: ApiServices, route: Route): RequestHandler {
  return async (request, response) => {
    if (route.body) response.setTimeout(MAX_WAIT_MS);
    const result = await run(services, route, request, response).finally(() => {
      if (route.body) response.setTimeout(STALLED_MS);
    });
    const refusal = result.ok ? undefined : result.error;
    const outcome = { refusal: refusal?.code, cause: refusal?.details?.cause };
    // The route's pattern, since its address may hold a room's code.
    services.logger.debug(
      { route: `${route.method} ${route.path}`, ...outcome },
      "A request was answered.",
    );
    if (result.ok) {
      if (!response.headersSent) response.status(route.status ?? 200).json(result.value);
      return;
    }
    const { code, details } = result.error;
    services.metrics.refused(code);
    services.limitSummary.note(services.limits.addressOf(request), result.error);
    if (details?.retryAfterMs)
      response.set("Retry-After", `${Math.ceil(details.retryAfterMs / 1000)}`);
    response.status(STATUSES[code] ?? 400).json(result);
  };
}

async function run(
  services: ApiServices,
  route: Route,
  request: Request,
  response: Response,
): Promise<Result<object>> {
  const { limits, settings, withDatabase } = services;
  const limiter = limits.limiterFor(request);
  const refused = services.isDraining() ? refuse("unavailable") : limiter.chargeRequest();
  if (refused) return refused;
  if (route.needsDatabase && !withDatabase) return noDatabase();
  if (route.ownOriginOnly && !isOwnRequest(request, settings)) {
    const message = "Only this server's own pages may do that.";
    return refuse("not-allowed", message, { cause: "foreign-origin" });
  }
  const signIn = await authorize(services, request, route);
  if (!signIn.ok) return signIn;
  const input = readInput(route, request);
  if (!input.ok) return input;

  const { id: player = null, name: accountName } = signIn.value?.account ?? {};
  const call: AnyCall = {
    ...{ services, request, response, signIn: signIn.value, ...input.value },
    visitor: { address: limits.addressOf(request), userAgent: request.get("user-agent") ?? "" },
    principal: { player, accountName, limiter, isLoadTest: false, connection: null },
    respond: (body) => void response.json(body),
  };
  if (!route.needsDatabase) return route.handle(call);
  return withDatabase ? route.handle(call, withDatabase) : noDatabase();
}

function readInput(
  route: Route,
  request: Request,
): Result<Pick<AnyCall, "params" | "query" | "body">> {
  if (route.body && (request.body === undefined || Array.isArray(request.body))) {
    return refuse("bad-request", "Send a JSON object, with Content-Type: application/json.");
  }
  const input = { params: {}, query: {}, body: {} };
  for (const part of ["params", "query", "body"] as const) {
    const checked = route[part] && checkFields(route[part], request[part]);
    if (checked?.ok === false) return checked;
    input[part] = checked?.value ?? {};
  }
  return accept(input);
}

/**
 * The pages that may connect may call these routes too, with a token and never with the cookie. No
 * answer is cached, so none needs `Vary`.
 */
function allowOrigins(origins: string[]): RequestHandler {
  return ({ method, headers: { origin } }, response, next) => {
    response.set("Cache-Control", "no-store");
    const isAllowed = origin !== undefined && isNamed(origin, origins);
    if (isAllowed) response.set("Access-Control-Allow-Origin", origin);
    if (!isAllowed || method !== "OPTIONS") {
      next();
      return;
    }
    response.set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE");
    response.set("Access-Control-Allow-Headers", "Authorization, Content-Type").sendStatus(204);
  };
}
