/** A tournament's time, which passes only while its job runs and its games can be played. */
import type { Tournament } from "./copy.ts";
import type { Tournaments } from "./tournaments.ts";

const NOTE_TICK_EVERY_MS = 3000;
/** A longer gap between two ticks was an outage, and is added to the tournament's time. */
const MAX_GAP_MS = 8000;

/** By the last noted tick, since the wall clock may have run on through an outage. */
export function isTimeUp({ row }: Tournament): boolean {
  return row.tickedAt >= (row.endsAt ?? Infinity);
}

/** It throws while the store is away, which so leaves a gap as a dead node or database does. */
export async function noteTick(tournaments: Tournaments, state: Tournament): Promise<Tournament> {
  const { code, tickedAt, endsAt } = state.row;
  if (Date.now() < Math.min(tickedAt + NOTE_TICK_EVERY_MS, endsAt ?? Infinity)) return state;
  await tournaments.rooms.context.store.checkReady();
  const now = Date.now();
  if (now - tickedAt <= MAX_GAP_MS && now < (endsAt ?? Infinity)) {
    // With no new revision, because followers have nothing to learn from it.
    const update = tournaments.database.updateTable("tournaments").set({ tickedAt: now });
    await update.where("code", "=", code).where("tickedAt", "<", now).execute();
    return state;
  }
  return tournaments.apply(state, (latest) => {
    const { row } = latest;
    const gapMs = now - row.tickedAt;
    if (gapMs <= 0 || isTimeUp(latest)) return {};
    if (gapMs <= MAX_GAP_MS) return { row: { tickedAt: now } };
    const extended = row.endsAt === null ? null : row.endsAt + gapMs;
    return { row: { tickedAt: now, resumedAt: now, endsAt: extended } };
  });
}
