/** Creates a tournament, or the same event again. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { randomRoomCode } from "../../shared/protocol/room-code.ts";
import type { TournamentOptions } from "../../shared/protocol/tournament.ts";
import { resolveSettings, type TournamentSettings } from "../../shared/tournament/settings.ts";
import type { TournamentRow } from "../database/tournament-tables.ts";
import { insertJob } from "../jobs/jobs.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { DAY_MS } from "../rooms/log/retention.ts";
import { idempotencyKey, type Player } from "../rooms/principal.ts";
import { TOURNAMENT_JOB, type Tournament } from "./copy.ts";
import { asHost, changeAsHost, wrongPhase } from "./hosting.ts";
import type { Tournaments } from "./tournaments.ts";

export async function createTournament(
  tournaments: Tournaments,
  principal: Player,
  { id, ...options }: TournamentOptions & { id?: string },
): Promise<Result<Tournament>> {
  const { safeguards, settings: server } = tournaments.rooms.context;
  const settings =
    safeguards.checkPublicText("title", options.title) ??
    resolveSettings({ ...options, listed: options.listed && server.lobby }, Date.now());
  if (!settings.ok) return settings;
  const key = idempotencyKey(principal, "tournament:create", id);
  const startsAt = options.startsAt === undefined ? null : Math.round(options.startsAt);
  return insertTournament(tournaments, principal, { settings: settings.value, startsAt, key });
}

/** Gives the new one, which has the same settings and nobody in it. The old one names it as `next`. */
export async function repeatTournament(
  tournaments: Tournaments,
  principal: Player,
  code: string,
): Promise<Result<Tournament>> {
  const old = await asHost(tournaments, principal, code);
  if (!old.ok) return old;
  const { row, settings } = old.value;
  if (row.phase !== "ended") return wrongPhase("tournament-not-ended");
  if (row.next !== null) return tournaments.find(principal, row.next);
  const key = idempotencyKey(principal, "tournament:again", row.code);
  const made = await insertTournament(tournaments, principal, { settings, startsAt: null, key });
  if (!made.ok) return made;
  const named = await changeAsHost(tournaments, principal, code, () => {
    return accept({ row: { next: made.value.row.code } });
  });
  return named.ok ? made : named;
}

async function insertTournament(
  tournaments: Tournaments,
  { player, limiter, isLoadTest }: Player,
  {
    settings,
    startsAt,
    key,
  }: { settings: TournamentSettings; startsAt: number | null; key: string | null },
): Promise<Result<Tournament>> {
  const refused = limiter.chargeNewTournament();
  if (refused) return refused;
  const drawn = randomRoomCode(secureRandom);
  const { logs } = tournaments.rooms.context.store;
  const code = key === null ? drawn : await logs.reserveCode(key, drawn, DAY_MS);
  const row: TournamentRow = {
    ...{ code, revision: 0, settings: JSON.stringify(settings), host: player, hostKeyHash: null },
    ...{ listed: Number(settings.listed && !isLoadTest), disposable: Number(isLoadTest) },
    ...{
      phase: "open",
      entryOpen: 1,
      rounds: settings.rounds,
      fleet: null,
      race: null,
      next: null,
    },
    ...{ createdAt: Date.now(), startsAt, endsAt: null, endedAt: null, tickedAt: 0, resumedAt: 0 },
  };
  await tournaments.database.transaction().execute(async (transaction) => {
    const insert = transaction.insertInto("tournaments").values(row);
    await insert.onConflict((conflict) => conflict.doNothing()).execute();
    await insertJob(transaction, { kind: TOURNAMENT_JOB, key: code, dueAt: Date.now() });
  });
  tournaments.jobs.wake();
  const state = await tournaments.hold(code).copy.sync();
  return state?.row.host === player ? accept(state) : refuse("unavailable");
}
