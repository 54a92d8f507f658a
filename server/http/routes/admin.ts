/** The moderators' routes. Each action takes a reason, and is written to the audit log. */
import { z } from "zod";
import { accept, refuse } from "../../../shared/core/result.ts";
import { MODERATION_LIMITS as MAX } from "../../../shared/protocol/moderation.ts";
import { readBacklog } from "../../jobs/jobs.ts";
import { line, PLAYER_REFERENCE } from "../../limits/fields.ts";
import { banAddress, sanctionPlayer, undoSanction } from "../../moderation/actions.ts";
import { readAudit } from "../../moderation/audit.ts";
import { closeRoom, closeTournament } from "../../moderation/closing.ts";
import type { Decision } from "../../moderation/context.ts";
import { countOpenReports, readReports, resolveReport } from "../../moderation/report-queue.ts";
import { impose, listSanctions } from "../../moderation/sanctions.ts";
import { search } from "../../moderation/search.ts";
import { findTarget } from "../../moderation/subjects.ts";
import { databaseRoute, type Route } from "../route.ts";
import { id, ID } from "./inputs.ts";
import { DONE } from "./replies.ts";

const access = "moderator";
const reason = line(MAX.reasonCharacters);
const TARGET = z.strictObject({ ...PLAYER_REFERENCE, report: id.optional(), reason });
const upTo = (max: number): z.ZodNumber =>
  z.number().refine((value) => value > 0 && value <= max, `must be above 0 and at most ${max}`);

const described = (type: string): z.ZodType =>
  z.looseObject({}).meta({ description: `A ${type}, as in shared/protocol/moderation.ts.` });
const IMPOSED = z.object({ sanction: described("Sanction") });

function decisionOf(call: { principal: { player: string }; body: { reason: string } }): Decision {
  return { moderator: call.principal.player, reason: call.body.reason };
}

const READS: Route[] = [
  databaseRoute(
    {
      ...{ method: "get", path: "/admin/status", access, reply: described("ServiceStatus") },
      summary: "Every node that answers, the jobs that are due, and the count of open reports.",
    },
    async (_, { database, survey }) => {
      const nodes = (await survey.ask("status")).sort((a, b) => a.startedAt - b.startedAt);
      const backlog = await readBacklog(database);
      return accept({ nodes, backlog, openReports: await countOpenReports(database) });
    },
  ),
  databaseRoute(
    {
      ...{ method: "get", path: "/admin/search", access, reply: described("SearchResults") },
      summary: "Rooms, tournaments and accounts, by a code, a link, or a part of a name or title.",
      query: z.object({ q: line(200) }),
    },
    async ({ query }, services) => accept(await search(services, query.q)),
  ),
  databaseRoute(
    {
      ...{ method: "get", path: "/admin/reports", access },
      summary: `The ${MAX.page} most pressing open reports, or the latest resolved ones.`,
      query: z.object({ status: z.enum(["open", "resolved"]).optional() }),
      reply: z.object({ reports: z.array(described("Report")) }),
    },
    async ({ query }, { database }) =>
      accept({ reports: await readReports(database, query.status !== "resolved") }),
  ),
  databaseRoute(
    {
      ...{ method: "get", path: "/admin/sanctions", access },
      summary: "The latest 500 sanctions that are in force.",
      reply: z.object({ sanctions: z.array(described("Sanction")) }),
    },
    async (_, { database }) => accept({ sanctions: await listSanctions(database) }),
  ),
  databaseRoute(
    {
      ...{ method: "get", path: "/admin/audit", access, summary: "A page of the audit log." },
      query: z.object({ after: id.optional() }),
      reply: z.object({ entries: z.array(described("AuditEntry")), next: z.string().nullable() }),
    },
    async ({ query }, { database }) => accept(await readAudit(database, query.after)),
  ),
];

const TIMED = TARGET.extend({ hours: upTo(MAX.maxHours).optional() });

const ON_PLAYERS = (
  [
    ["ban", TIMED, "Bans a player, for some `hours` or for good."],
    ["mute", TIMED, "Turns off a player's chat, for some `hours` or for good."],
    ["name-removal", TARGET, "Hides a player's name everywhere."],
    ["voiding", TARGET, "Voids an account's rated games, and refunds its opponents."],
  ] as const
).map(([kind, body, summary]) =>
  databaseRoute(
    { method: "post", path: `/admin/${kind}s`, access, status: 201, summary, body, reply: IMPOSED },
    async ({ principal, body: fields }, services) => {
      const { reason: why, hours, ...target } = fields as z.output<typeof TIMED>;
      const subject = await findTarget(services, principal, target);
      if (!subject.ok) return subject;
      const decision = { moderator: principal.player, reason: why };
      return sanctionPlayer(services, decision, { kind, subject: subject.value, hours });
    },
  ),
);

const ACTIONS: Route[] = [
  databaseRoute(
    {
      ...{ method: "post", path: "/admin/address-bans", access, status: 201 },
      summary: "Keeps out the guests and sign-ups at an `address`, or at a player's.",
      body: TARGET.extend({ address: line(64).optional(), hours: upTo(MAX.addressBanHours) }),
      reply: IMPOSED.extend({ warning: z.string() }),
    },
    ({ principal, body: { reason: why, ...target } }, services) => {
      const decision = { moderator: principal.player, reason: why };
      return banAddress(services, { decision, principal }, target);
    },
  ),
  databaseRoute(
    {
      ...{ method: "post", path: "/admin/closures", access, status: 201, reply: IMPOSED },
      summary: "Ends and hides a `room` or a `tournament`.",
      body: TARGET.pick({ room: true, tournament: true, reason: true }),
    },
    (call, services) => {
      const { room, tournament } = call.body;
      if ((room === undefined) === (tournament === undefined)) {
        return refuse("bad-request", 'Give exactly one of "room" and "tournament".');
      }
      return (room === undefined ? closeTournament : closeRoom)(
        services,
        decisionOf(call),
        room ?? tournament ?? "",
      );
    },
  ),
  databaseRoute(
    {
      ...{ method: "post", path: "/admin/announcements", access, status: 201, reply: IMPOSED },
      summary: "Shows a text to everyone for some `minutes`, in place of any other.",
      body: z.strictObject({ text: reason, minutes: upTo(MAX.announcementMinutes) }),
    },
    ({ principal, body: { text, minutes } }, services) => {
      const draft = { subject: "", label: "Everyone", durationMs: minutes * 60_000 };
      const decision = { moderator: principal.player, reason: text };
      return impose(services, decision, { kind: "announcement", ...draft });
    },
  ),
  databaseRoute(
    {
      ...{ method: "delete", path: "/admin/sanctions/:id", access, params: ID, reply: DONE },
      summary: "Undoes a sanction. What a closure has ended stays ended, but can be seen again.",
      body: z.strictObject({ reason }),
    },
    (call, services) => undoSanction(services, decisionOf(call), call.params.id),
  ),
  databaseRoute(
    {
      ...{ method: "post", path: "/admin/reports/:id/resolution", access, params: ID, reply: DONE },
      summary: "Takes a report out of the queue.",
      body: z.strictObject({ reason }),
    },
    (call, { database }) => resolveReport(database, decisionOf(call), call.params.id),
  ),
];

export const ADMIN_ROUTES = [...READS, ...ON_PLAYERS, ...ACTIONS];
