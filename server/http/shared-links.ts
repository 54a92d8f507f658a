/** Serves a room's or a tournament's page with Open Graph tags, and the picture that they name. */
import escapeHtml from "escape-html";
import { Router, type Request, type RequestHandler } from "express";
import { refuse, type Result } from "../../shared/core/result.ts";
import { PICTURE } from "../link-previews/drawing.ts";
import type { Translate } from "../link-previews/messages.ts";
import { renderPng } from "../link-previews/png.ts";
import {
  previewRoomLink,
  previewTournamentLink,
  type LinkPreview,
} from "../link-previews/previews.ts";
import type { RateLimiter } from "../limits/rate-limiter.ts";
import { OutageError } from "../ops/outage-error.ts";
import type { Head, SendPage } from "./page-html.ts";
import type { ApiServices } from "./route.ts";

/** People wait for the same page as chat apps do. After this long they get it without the tags. */
const MAX_LOOKUP_MS = 400;
const PICTURE_MAX_AGE_SECONDS = 60;

type Kind = "r" | "t";
type LinkRequest = Request<{ code: string }>;

/** A page that has no preview is left to the next handler. */
export function sharedLinks(services: ApiServices, sendPage: SendPage): Router {
  const page =
    (kind: Kind, suffix = ""): RequestHandler<{ code: string }> =>
    async (request, response, next) => {
      const limiter = services.limits.limiterFor(request);
      const preview = await findInTime(services, findPreview(services, kind, request, limiter));
      if (!preview) {
        next();
        return;
      }
      const origin = trustedOrigin(services, request);
      const base = origin && `${origin}/${kind}/${preview.code}`;
      await sendPage(request, response, (t) => headOf(preview, base, suffix, t));
    };

  const picture =
    (kind: Kind): RequestHandler<{ code: string }> =>
    async (request, response) => {
      const limiter = services.limits.limiterFor(request);
      const found = await findPreview(services, kind, request, limiter);
      const { work } = services.rooms.context;
      const png = found.ok ? await work.run(limiter, renderPng(found.value.draw)) : found;
      if (png.ok) {
        response.set("Cache-Control", `max-age=${PICTURE_MAX_AGE_SECONDS}`);
        response.set("Cross-Origin-Resource-Policy", "cross-origin").type("png").send(png.value);
        return;
      }
      const { code, details } = png.error;
      if (details?.retryAfterMs)
        response.set("Retry-After", `${Math.ceil(details.retryAfterMs / 1000)}`);
      response.set("Cache-Control", "no-store");
      response.sendStatus(code === "rate-limited" ? 429 : code === "unavailable" ? 503 : 404);
    };

  return Router()
    .get("/r/:code", page("r"))
    .get("/r/:code/watch", page("r", "/watch"))
    .get("/t/:code", page("t"))
    .get("/r/:code/picture.png", picture("r"))
    .get("/t/:code/picture.png", picture("t"));
}

async function findPreview(
  services: ApiServices,
  kind: Kind,
  { params: { code } }: LinkRequest,
  limiter: RateLimiter,
): Promise<Result<LinkPreview>> {
  const { rooms, withDatabase } = services;
  const refused = services.isDraining() ? refuse("unavailable") : limiter.chargeRequest();
  if (refused) return refused;
  const stranger = { player: null, limiter, isLoadTest: false, connection: null };
  if (kind === "r") return previewRoomLink(rooms, stranger, code);
  if (!withDatabase) return refuse("not-found");
  return previewTournamentLink(withDatabase.tournaments, stranger, code);
}

function findInTime(
  { logger }: ApiServices,
  finding: Promise<Result<LinkPreview>>,
): Promise<LinkPreview | null> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, MAX_LOOKUP_MS, null);
    finding
      .then((found) => resolve(found.ok ? found.value : null))
      .catch((error: unknown) => {
        if (!(error instanceof OutageError)) logger.error({ err: error }, "A preview failed.");
        resolve(null);
      })
      .finally(() => clearTimeout(timer));
  });
}

/** `Host` only chooses among origins that the operator has named or the node listens at. */
function trustedOrigin({ settings, addresses }: ApiServices, { headers }: Request): string | null {
  if (settings.publicUrl) return settings.publicUrl;
  if ("x-forwarded-for" in headers || "forwarded" in headers) return null;
  const own = [addresses.localUrl, addresses.lanUrl];
  return own.find((url) => url === `http://${headers.host}`) ?? null;
}

/** `base` is the absolute address of the room or tournament, if one can be trusted. */
function headOf(preview: LinkPreview, base: string | null, suffix: string, t: Translate): Head {
  const { title, description, pictureText } = preview.describe(t);
  const properties = {
    ...{ type: "website", site_name: t("app.name"), title, description },
    ...(base && {
      url: base + suffix,
      image: `${base}/picture.png?v=${preview.version}`,
      ...{ "image:width": PICTURE.width, "image:height": PICTURE.height, "image:alt": pictureText },
    }),
  };
  const tags = [
    ...Object.entries(properties).map(
      ([name, value]) => `<meta property="og:${name}" content="${escapeHtml(String(value))}" />`,
    ),
    `<meta name="twitter:card" content="summary_large_image" />`,
  ];
  return { title, description, tags };
}
