/** The routes about players: profiles, history, leaderboards and following. */
import { z } from "zod";
import { accept } from "../../../shared/core/result.ts";
import { DUEL_PRESETS } from "../../../shared/game/rules.ts";
import { listFollowed, setFollowing } from "../../accounts/follows.ts";
import { HISTORY_CURSOR, readHistory } from "../../archive/history.ts";
import { readListedScore, readProfile } from "../../archive/profile.ts";
import { readLeaderboard, readRatingGraph } from "../../archive/ratings.ts";
import { databaseRoute, type Route } from "../route.ts";
import { name, NAME, pageSize } from "./inputs.ts";
import { DONE, followed, HISTORY_PAGE, leaders, PROFILE, ratingPoints, score } from "./replies.ts";

const preset = z.enum(DUEL_PRESETS);

export const PLAYER_ROUTES: Route[] = [
  databaseRoute(
    {
      method: "get",
      path: "/players/:name",
      summary: "A profile. For anyone but its owner, it counts only the listed games.",
      ...{ access: "optional", params: NAME, reply: PROFILE },
    },
    ({ params, principal }, services) => readProfile(services, params.name, principal.player),
  ),
  databaseRoute(
    {
      method: "get",
      path: "/players/:name/games",
      summary: "A page of archived games, newest first. Only their owner sees the unlisted ones.",
      ...{ access: "optional", params: NAME, reply: HISTORY_PAGE },
      query: z.object({
        limit: pageSize(100, 20),
        after: z
          .string()
          .refine((after) => !after || HISTORY_CURSOR.test(after), 'must be the "next" of a page')
          .optional(),
      }),
    },
    ({ params, principal, query }, services) =>
      readHistory(services, params.name, principal.player, query),
  ),
  databaseRoute(
    {
      method: "get",
      path: "/players/:name/ratings/:preset",
      summary: "Up to 100 evenly spaced points of a rating's history, oldest first.",
      access: "anyone",
      params: NAME.extend({ preset }),
      reply: z.object({ points: ratingPoints }),
    },
    ({ params }, { database }) => readRatingGraph(database, params.name, params.preset),
  ),
  databaseRoute(
    {
      method: "get",
      path: "/players/:name/score/:opponent",
      summary: "The listed games between two accounts, from the first one's side.",
      ...{ access: "anyone", params: NAME.extend({ opponent: name }), reply: score },
    },
    ({ params }, { database }) => readListedScore(database, params.name, params.opponent),
  ),
  databaseRoute(
    {
      method: "get",
      path: "/leaderboards/:preset",
      summary: "The best active, established people, or with `bots=true` programs.",
      access: "anyone",
      params: z.object({ preset }),
      query: z.object({ limit: pageSize(100, 50), bots: z.enum(["true", "false"]).optional() }),
      reply: z.object({ players: leaders }),
    },
    async ({ services: { settings }, params: { preset }, query: { limit, bots } }, services) => {
      const board = { preset, limit, bots: bots === "true" };
      return accept({ players: settings.lobby ? await readLeaderboard(services, board) : [] });
    },
  ),
  databaseRoute(
    {
      method: "get",
      path: "/me/following",
      summary: "The players whom you follow, those who are online first.",
      access: "account",
      reply: z.object({ players: followed }),
    },
    async ({ principal }, { database }) =>
      accept({ players: await listFollowed(database, principal.player) }),
  ),
  ...(["put", "delete"] as const).map((method) =>
    databaseRoute(
      {
        method,
        path: "/me/following/:name",
        summary: method === "put" ? "Follows a player." : "Stops following a player.",
        ...{ access: "account", params: NAME, reply: DONE },
      },
      ({ principal, params: { name } }, { database }) =>
        setFollowing(database, principal.player, { name, follows: method === "put" }),
    ),
  ),
];
