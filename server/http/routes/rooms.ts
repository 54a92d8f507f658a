/** The routes about the server and its rooms. */
import { z } from "zod";
import { VERSION } from "../../ops/version.ts";
import { accept } from "../../../shared/core/result.ts";
import { readRatingChanges } from "../../archive/ratings.ts";
import { readBestGames } from "../../matchmaking/best-games.ts";
import { readPublicList } from "../../matchmaking/public-list.ts";
import { previewRoom, watchRoom } from "../../rooms/follow.ts";
import { readRecord } from "../../rooms/record.ts";
import { databaseRoute, route, type Route } from "../route.ts";
import { pageSize, ROOM } from "./inputs.ts";
import { protocolObject, ratingChange } from "./replies.ts";

export const ROOM_ROUTES: Route[] = [
  route(
    {
      method: "get",
      path: "/server",
      summary: "The server's addresses, and what it offers.",
      access: "anyone",
      reply: z.object({
        ...{ publicUrl: z.string().nullable(), lanUrl: z.string().nullable(), version: z.string() },
        ...{ chat: z.boolean(), lobby: z.boolean(), accounts: z.boolean() },
      }),
    },
    ({ services: { settings, addresses, withDatabase }, request }) =>
      accept({
        version: VERSION,
        publicUrl: settings.publicUrl ?? null,
        lanUrl: addresses.lanUrlFor(request),
        chat: settings.chat,
        lobby: settings.lobby,
        accounts: withDatabase !== undefined,
      }),
  ),
  route(
    {
      method: "get",
      path: "/rooms",
      summary: "A page of the public list, newest first.",
      access: "anyone",
      query: z.object({
        limit: pageSize(100, 20),
        after: z
          .string()
          .refine((after) => /^\w{0,32}$/.test(after), 'must be the "next" of a page')
          .default(""),
      }),
      reply: z.object({ rooms: z.array(protocolObject("A listing")), next: z.string().nullable() }),
    },
    async ({ services: { settings, rooms }, query }) =>
      accept(
        settings.lobby
          ? await readPublicList(rooms.context.store.listings, query)
          : { rooms: [], next: null },
      ),
  ),
  route(
    {
      method: "get",
      path: "/best-games",
      summary: "The listed games that are most worth watching, the best first.",
      access: "anyone",
      reply: z.object({ rooms: z.array(protocolObject("A listing")) }),
    },
    async ({ services: { settings, rooms, withDatabase } }) => {
      const { listings } = rooms.context.store;
      return accept({
        rooms: settings.lobby ? await readBestGames(listings, withDatabase?.database) : [],
      });
    },
  ),
  route(
    {
      method: "get",
      path: "/rooms/:room",
      summary: "A spectator's view of a room.",
      access: "anyone",
      params: ROOM,
      reply: protocolObject("A view"),
    },
    ({ services, principal, params, respond }) =>
      watchRoom(services.rooms, principal, params.room, respond),
  ),
  route(
    {
      method: "get",
      path: "/rooms/:room/record",
      summary: "An ended game's record. Without spectators, only its own accounts get it.",
      access: "optional",
      params: ROOM,
      reply: protocolObject("A record"),
    },
    ({ services, principal, params, respond }) =>
      readRecord(services.rooms, principal, params.room, respond),
  ),
  databaseRoute(
    {
      method: "get",
      path: "/rooms/:room/ratings",
      summary: "How a game changed each seat's rating. It is ready a few seconds after the end.",
      access: "optional",
      params: ROOM,
      reply: z.object({ changes: z.array(ratingChange) }),
    },
    async ({ principal, params }, { rooms, database }) => {
      const view = await previewRoom(rooms, principal, params.room);
      return view.ok ? readRatingChanges(database, view.value.room) : view;
    },
  ),
];
