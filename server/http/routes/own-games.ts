/** The routes about an account's unfinished games and its challenges. */
import { z } from "zod";
import { adoptSeats } from "../../archive/adopt-seats.ts";
import { readOpenGames } from "../../archive/open-games.ts";
import { declineChallenge } from "../../matchmaking/challenges.ts";
import { carryBlocks } from "../../moderation/blocks.ts";
import { playerOf } from "../../rooms/log/digests.ts";
import { databaseRoute, type Route } from "../route.ts";
import { ROOM, SEATS } from "./inputs.ts";
import { DONE, protocolObject } from "./replies.ts";

export const OWN_GAME_ROUTES: Route[] = [
  databaseRoute(
    {
      method: "get",
      path: "/me/games",
      summary: "Your games that are not archived yet. One in which `you` is null is a challenge.",
      access: "account",
      reply: z.object({ games: z.array(protocolObject("A view without ships, shots or chat")) }),
    },
    ({ principal }, services) => readOpenGames(services, principal),
  ),
  databaseRoute(
    {
      method: "post",
      path: "/me/seats",
      summary: "Makes a guest's seats yours. The reply names the rooms in which that was possible.",
      ...{ access: "account", body: SEATS, reply: z.object({ rooms: z.array(z.string()) }) },
    },
    async ({ principal, body: { seats } }, services) => {
      const guests = seats.map(({ secret }) => playerOf(secret));
      await carryBlocks(services, guests, principal.player);
      return adoptSeats(services, principal, seats);
    },
  ),
  databaseRoute(
    {
      method: "delete",
      path: "/challenges/:room",
      summary: "Declines a challenge.",
      ...{ access: "account", params: ROOM, reply: DONE },
    },
    ({ principal, params }, { rooms }) => declineChallenge(rooms, principal, params.room),
  ),
];
