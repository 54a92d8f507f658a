/** The OpenAPI description of the routes, made from the schemas that check their input. */
import { OpenApiGeneratorV31, type RouteConfig } from "@asteasolutions/zod-to-openapi";
import type { z } from "zod";
import { SESSION_COOKIE } from "../accounts/session-cookie.ts";
import { REFUSAL } from "./routes/replies.ts";
import type { Access, Route } from "./route.ts";

const SIGNED_IN: Record<string, string[]>[] = [{ token: [] }, { cookie: [] }];
const SECURITY: Record<Access, RouteConfig["security"]> = {
  anyone: [],
  optional: [{}, ...SIGNED_IN],
  account: SIGNED_IN,
  moderator: SIGNED_IN,
};

export function describeRoutes(routes: Route[]): object {
  const definitions = routes.map((each) => ({ type: "route" as const, route: describe(each) }));
  const document = new OpenApiGeneratorV31(definitions).generateDocument({
    openapi: "3.1.0",
    info: { title: "Battleship", version: "1", description: "Games are played over socket.io." },
  });
  const securitySchemes = {
    token: { type: "http", scheme: "bearer" },
    cookie: { type: "apiKey", in: "cookie", name: SESSION_COOKIE },
  };
  return { ...document, components: { ...document.components, securitySchemes } };
}

function describe(route: Route): RouteConfig {
  const { method, summary, params, query, body } = route;
  const json = (schema: z.ZodType): { "application/json": { schema: z.ZodType } } => ({
    "application/json": { schema },
  });
  return {
    ...{ method, summary, security: SECURITY[route.access] },
    path: `/api${route.path.replace(/:(\w+)/g, "{$1}")}`,
    request: { params, query, body: body && { required: true, content: json(body) } },
    responses: {
      [route.status ?? 200]: {
        description: "Done.",
        content: { [route.replyType ?? "application/json"]: { schema: route.reply } },
      },
      default: { description: "Refused.", content: json(REFUSAL) },
    },
  };
}
