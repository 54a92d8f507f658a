/** A tournament's end: its last results, a race's report and reveal, and at last its deletion. */
import { accept, type Result } from "../../shared/core/result.ts";
import { UNLIMITED } from "../limits/rate-limiter.ts";
import { DAY_MS, DISPOSABLE_MS } from "../rooms/log/retention.ts";
import type { Player } from "../rooms/principal.ts";
import type { Tournament } from "./copy.ts";
import { forEachRoom, lookAtGame, runningIn } from "./game-rooms.ts";
import { asHost } from "./hosting.ts";
import { decideEnd, decideResults } from "./progress.ts";
import { reportOn, revealRoom } from "./race.ts";
import type { Tournaments } from "./tournaments.ts";

const KEEP_MS = 90 * DAY_MS;

/** It ends before the reply, unless this node dies first. */
export async function endTournament(
  tournaments: Tournaments,
  principal: Player,
  code: string,
): Promise<Result<Tournament>> {
  const found = await asHost(tournaments, principal, code);
  return found.ok ? stopTournament(tournaments, found.value.row.code) : found;
}

export async function stopTournament(
  tournaments: Tournaments,
  code: string,
): Promise<Result<Tournament>> {
  const now = Date.now();
  const ending = await tournaments.change(code, (state) => {
    if (state.row.phase !== "running") return accept(decideEnd(state, now));
    return accept({ row: { endsAt: Math.min(now, state.row.endsAt ?? now), tickedAt: now } });
  });
  if (!ending.ok || ending.value.row.phase === "ended") return ending;
  return accept(await finish(tournaments, ending.value));
}

export async function finish(tournaments: Tournaments, before: Tournament): Promise<Tournament> {
  const { rooms } = tournaments;
  const findings = await forEachRoom(runningIn(before), (pairing) =>
    lookAtGame(rooms, before, pairing, true),
  );
  const scored = await tournaments.apply(before, (latest) =>
    decideResults(latest, findings, Date.now()),
  );
  const { fleet } = scored.row;
  const report =
    fleet === null ? null : await rooms.context.work.run(UNLIMITED, reportOn(scored, fleet));
  const ended = await tournaments.apply(scored, (latest) => {
    const changes = decideEnd(latest, Date.now());
    if (changes.row && report?.ok) changes.row.race = JSON.stringify(report.value);
    return changes;
  });
  return revealRooms(tournaments, ended);
}

async function revealRooms(tournaments: Tournaments, state: Tournament): Promise<Tournament> {
  if (state.format !== "race") return state;
  const sealed = state.pairings.filter(({ stage }) => stage === "opened");
  await forEachRoom(sealed, (_, room) => revealRoom(tournaments.rooms, room));
  return tournaments.apply(state, () => ({
    pairings: sealed.map((pairing) => ({ ...pairing, stage: "revealed" })),
  }));
}

/** Gives the time of its deletion, or null once it has been deleted. */
export async function keepEnded(
  tournaments: Tournaments,
  state: Tournament,
): Promise<number | null> {
  const { code, endedAt, disposable } = (await revealRooms(tournaments, state)).row;
  const expiresAt = (endedAt ?? 0) + (disposable ? DISPOSABLE_MS : KEEP_MS);
  if (Date.now() < expiresAt) return expiresAt;
  await tournaments.database.deleteFrom("tournaments").where("code", "=", code).execute();
  return null;
}
