/** Everything that is plain HTTP: health, the JSON routes and the web app. */
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import compression from "compression";
import express, { type ErrorRequestHandler, type Express } from "express";
import expressStaticGzip from "express-static-gzip";
import helmet from "helmet";
import { LIMITS } from "../../shared/core/limits.ts";
import { refuse } from "../../shared/core/result.ts";
import { PAGES } from "../../shared/protocol/pages.ts";
import { OutageError } from "../ops/outage-error.ts";
import { adminConsole } from "./admin-console.ts";
import { apiRoutes } from "./api.ts";
import { pageSender } from "./page-html.ts";
import type { ApiServices } from "./route.ts";
import { sharedLinks } from "./shared-links.ts";

export interface HttpServices extends ApiServices {
  /** Whether a game can be played, and the node is not draining. */
  isReady(): Promise<boolean>;
}

const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("battleship/package.json"));
const WEB_ROOT = join(PACKAGE_ROOT, "dist", "web");

const MALFORMED = refuse("bad-request", "The request's address or its JSON is malformed.");
const TOO_LARGE = refuse("too-large", `A request has at most ${LIMITS.requestBytes} bytes.`, {
  cause: "too-long",
  limit: LIMITS.requestBytes,
});

const POLICY = {
  defaultSrc: ["'self'"],
  imgSrc: ["'self'", "data:"],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
};

const SECURITY_HEADERS = helmet({
  contentSecurityPolicy: {
    // helmet's defaults would upgrade requests to HTTPS, which breaks the page on a home network.
    useDefaults: false,
    directives: { ...POLICY, formAction: ["'self'"], frameAncestors: ["'none'"] },
  },
  xFrameOptions: { action: "deny" },
  // Browsers log an error for these two over plain HTTP.
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  // Whoever holds the certificate decides this, and it would bind their other hosts too.
  strictTransportSecurity: false,
});

/** The embed is a program of its own, with no router, link or form, so any page may frame it. */
const EMBED_POLICY = helmet.contentSecurityPolicy({
  useDefaults: false,
  directives: { ...POLICY, formAction: ["'none'"] },
});

export function createApp(services: HttpServices): Express {
  const handleError: ErrorRequestHandler = (error: { status?: number }, _, response, next) => {
    if (response.headersSent) next(error);
    else if (error.status && error.status < 500) {
      response.status(error.status).json(error.status === 413 ? TOO_LARGE : MALFORMED);
    } else {
      if (!(error instanceof OutageError))
        services.logger.error({ err: error }, "A request failed.");
      response.status(503).json(refuse("unavailable"));
    }
  };

  const sendPage = pageSender(WEB_ROOT);
  return express()
    .disable("etag")
    .use(SECURITY_HEADERS)
    .get("/healthz", (_, response) => {
      response.json({ ok: true });
    })
    .get("/readyz", async (_, response) => {
      const ok = await services.isReady();
      response.status(ok ? 200 : 503).json({ ok });
    })
    .use("/api", compression({ threshold: LIMITS.wholeMessageCharacters }))
    .use("/api", apiRoutes(services))
    .use("/admin", adminConsole(services, join(PACKAGE_ROOT, "dist", "admin")))
    .use(sharedLinks(services, sendPage))
    .get("/r/:room/embed", EMBED_POLICY, (request, response, next) => {
      response.removeHeader("X-Frame-Options");
      request.url = "/embed.html";
      next();
    })
    .get(PAGES, (request, response) => sendPage(request, response))
    .use(webApp())
    .use((_, response) => {
      response.status(404).type("text").send("There is no such page.\n");
    })
    .use(handleError);
}

/** The build has compressed each file, and put a hash of its content in each asset's name. */
function webApp(): express.RequestHandler {
  return expressStaticGzip(WEB_ROOT, {
    enableBrotli: true,
    orderPreference: ["br"],
    index: false,
    serveStatic: {
      redirect: false,
      setHeaders(response, path) {
        const isHashed = path.startsWith(join(WEB_ROOT, "assets") + sep);
        response.setHeader("Cache-Control", isHashed ? "max-age=31536000, immutable" : "no-cache");
      },
    },
  });
}
