/** The routes that read tournaments. They are hosted and entered over the socket. */
import { z } from "zod";
import { accept } from "../../../shared/core/result.ts";
import { PAGE_SIZE } from "../../../shared/protocol/tournament.ts";
import { listTournaments, resultsCsv } from "../../tournaments/results.ts";
import { viewOf } from "../../tournaments/view.ts";
import { databaseRoute, type Route } from "../route.ts";
import { protocolObject } from "./replies.ts";

const CODE = z.object({ code: z.string() });
const offset = z
  .string()
  .refine((typed) => /^\d{1,9}$/.test(typed), "must be a whole number")
  .meta({ description: `Gives up to ${PAGE_SIZE} from this offset.` })
  .transform(Number)
  .optional();

export const TOURNAMENT_ROUTES: Route[] = [
  databaseRoute(
    {
      method: "get",
      path: "/tournaments",
      summary: "The listed tournaments that are open or running, newest first.",
      access: "anyone",
      reply: z.object({ tournaments: z.array(protocolObject("A part of a tournament's view")) }),
    },
    async ({ services: { settings } }, { database, safeguards }) =>
      accept({ tournaments: settings.lobby ? await listTournaments(database, safeguards) : [] }),
  ),
  databaseRoute(
    {
      method: "get",
      path: "/tournaments/:code",
      summary: "A spectator's view of a tournament.",
      ...{ access: "anyone", params: CODE, reply: protocolObject("A tournament's view") },
      query: z.object({ standings: offset, games: offset }),
    },
    async ({ principal, params, query }, { tournaments }) => {
      const found = await tournaments.find(principal, params.code);
      return found.ok ? accept(viewOf(found.value, null, query)) : found;
    },
  ),
  databaseRoute(
    {
      method: "get",
      path: "/tournaments/:code/results.csv",
      summary: "All the standings.",
      ...{ access: "anyone", params: CODE, reply: z.string(), replyType: "text/csv" },
    },
    async ({ principal, params, response }, { tournaments }) => {
      const found = await tournaments.find(principal, params.code);
      if (!found.ok) return found;
      response.attachment(`tournament-${found.value.row.code}.csv`).send(resultsCsv(found.value));
      return accept({});
    },
  ),
];
