/** Every JSON route. */
import { z } from "zod";
import { accept } from "../../../shared/core/result.ts";
import { route, type Route } from "../route.ts";
import { ACCOUNT_ROUTES } from "./accounts.ts";
import { ADMIN_ROUTES } from "./admin.ts";
import { BROWSER_ROUTES } from "./browser.ts";
import { CREDENTIAL_ROUTES } from "./credentials.ts";
import { OWN_GAME_ROUTES } from "./own-games.ts";
import { PASSKEY_ROUTES } from "./passkeys.ts";
import { PLAYER_ROUTES } from "./players.ts";
import { ROOM_ROUTES } from "./rooms.ts";
import { TOURNAMENT_ROUTES } from "./tournaments.ts";

let description: Promise<object> | undefined;

export const ROUTES: Route[] = [
  ...ROOM_ROUTES,
  ...ACCOUNT_ROUTES,
  ...CREDENTIAL_ROUTES,
  ...PASSKEY_ROUTES,
  ...PLAYER_ROUTES,
  ...OWN_GAME_ROUTES,
  ...BROWSER_ROUTES,
  ...TOURNAMENT_ROUTES,
  ...ADMIN_ROUTES,
  route(
    {
      method: "get",
      path: "/openapi.json",
      summary: "This description.",
      access: "anyone",
      reply: z.looseObject({ openapi: z.string() }),
    },
    async () => {
      description ??= import("../openapi.ts").then(({ describeRoutes }) => describeRoutes(ROUTES));
      return accept(await description);
    },
  ),
];
