/** Serves the moderators' console, whose files are kept apart from the app's, to moderators alone. */
import express, { Router } from "express";
import type { ErrorCode } from "../../shared/core/result.ts";
import { authorize } from "./authorize.ts";
import type { ApiServices } from "./route.ts";

const STATUSES: Partial<Record<ErrorCode, number>> = { "not-signed-in": 401, "rate-limited": 429 };

const REFUSAL_PAGE = `<!doctype html>
<html lang="en">
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>Battleship</title>
  <main>
    <h1>For moderators</h1>
    <p><a href="/sign-in">Sign in</a> as a moderator, and choose Moderation under your name.</p>
  </main>
</html>
`;

export function adminConsole(services: ApiServices, root: string): Router {
  return Router()
    .use(async (request, response, next) => {
      response.set("Cache-Control", "no-store");
      const allowed =
        services.limits.limiterFor(request).chargeRequest() ??
        (await authorize(services, request, { access: "moderator" }));
      if (allowed.ok) next();
      else
        response
          .status(STATUSES[allowed.error.code] ?? 403)
          .type("html")
          .send(REFUSAL_PAGE);
    })
    .get("/", (request, _, next) => {
      request.url = "/index.html";
      next();
    })
    .use(express.static(root, { index: false, redirect: false, cacheControl: false }));
}
