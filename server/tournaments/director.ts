/**
 * The job that runs a tournament: about once a second, on any node, it takes in results, pairs, and
 * opens rooms. Each step is decided under the tournament's lock, so it can die or overlap anywhere.
 */
import { accept, type Result } from "../../shared/core/result.ts";
import { UNLIMITED } from "../limits/rate-limiter.ts";
import { DAY_MS, DISPOSABLE_MS } from "../rooms/log/retention.ts";
import type { Player } from "../rooms/principal.ts";
import { isEmpty, type Changes, type StoredPairing, type Tournament } from "./copy.ts";
import { forEachRoom, lookAtGame, openGame } from "./game-rooms.ts";
import { changeAsHost, decideStart } from "./hosting.ts";
import { decideEnd, decidePairings, decideResults, withNewRoom } from "./progress.ts";
import { reportOn, revealRoom } from "./race.ts";
import type { Tournaments } from "./tournaments.ts";

const TICK_MS = 1000;
/** A large round's rooms are opened, and looked at, over several ticks. */
const ROOMS_PER_TICK = 200;
const NOTE_TICK_EVERY_MS = 3000;
/** A longer gap between two ticks was an outage, and is added to the tournament's time. */
const MAX_GAP_MS = 8000;
/** How long one waits for its host to start it, and past its set time for enough entrants. */
const [WAIT_FOR_HOST_MS, WAIT_FOR_ENTRANTS_MS] = [30 * DAY_MS, 3600_000];
const KEEP_MS = 90 * DAY_MS;

/** Gives the time of the next tick, or null once the tournament has been deleted. */
export async function direct(tournaments: Tournaments, code: string): Promise<number | null> {
  const state = await tournaments.hold(code).copy.sync();
  if (!state) return null;
  if (state.row.phase === "open") return awaitStart(tournaments, state);
  if (state.row.phase === "ended") return keepEnded(tournaments, state);
  const hasMore = await tick(tournaments, state);
  return Date.now() + (hasMore ? 0 : TICK_MS);
}

/** It ends before the reply, unless this node dies first. */
export async function endTournament(
  tournaments: Tournaments,
  principal: Player,
  code: string,
): Promise<Result<Tournament>> {
  const now = Date.now();
  const ending = await changeAsHost(tournaments, principal, code, (state) => {
    if (state.row.phase !== "running") return accept(decideEnd(state, now));
    return accept({ row: { endsAt: Math.min(now, state.row.endsAt ?? now), tickedAt: now } });
  });
  if (!ending.ok || ending.value.row.phase === "ended") return ending;
  return accept(await finish(tournaments, ending.value));
}

async function awaitStart(tournaments: Tournaments, state: Tournament): Promise<number> {
  const { startsAt, createdAt } = state.row;
  const now = Date.now();
  const givenUpAt =
    startsAt === null
      ? createdAt + WAIT_FOR_HOST_MS
      : Math.max(startsAt, createdAt) + WAIT_FOR_ENTRANTS_MS;
  if (now < (startsAt ?? givenUpAt)) return startsAt ?? givenUpAt;
  const { row } = await apply(tournaments, state, (latest) => {
    const started = startsAt === null ? null : decideStart(latest);
    if (started?.ok) return started.value;
    return now >= givenUpAt && latest.row.phase === "open" ? decideEnd(latest, now) : {};
  });
  return now + (row.phase === "open" ? 2 * TICK_MS : 0);
}

/** Gives whether there is more to do at once. */
async function tick(tournaments: Tournaments, before: Tournament): Promise<boolean> {
  const { rooms } = tournaments;
  const startedAt = Date.now();
  const findings = await forEachRoom(nextToSweep(tournaments, before), (pairing) =>
    lookAtGame(rooms, before, pairing, false),
  );
  // After the rooms have answered, so that a store that is away counts as an outage too.
  let state = await noteTick(tournaments, before, startedAt);
  state = await apply(tournaments, state, (latest) => decideResults(latest, findings, Date.now()));
  state = await apply(tournaments, state, (latest) => decidePairings(latest, Date.now()));
  if (Date.now() >= (state.row.endsAt ?? Infinity)) {
    await finish(tournaments, state);
    return true;
  }
  return openRooms(tournaments, state);
}

function nextToSweep(tournaments: Tournaments, state: Tournament): StoredPairing[] {
  const live = tournaments.hold(state.row.code);
  const running = runningIn(state);
  const start = Math.max(
    running.findIndex(({ number }) => number > live.sweptThrough),
    0,
  );
  const next = [...running.slice(start), ...running.slice(0, start)].slice(0, ROOMS_PER_TICK);
  live.sweptThrough = next.at(-1)?.number ?? 0;
  return next;
}

async function noteTick(
  tournaments: Tournaments,
  state: Tournament,
  now: number,
): Promise<Tournament> {
  const { code, tickedAt } = state.row;
  if (now - tickedAt < NOTE_TICK_EVERY_MS) return state;
  if (now - tickedAt <= MAX_GAP_MS) {
    // With no new revision, because followers have nothing to learn from it.
    const update = tournaments.database.updateTable("tournaments").set({ tickedAt: now });
    await update.where("code", "=", code).execute();
    return state;
  }
  return apply(tournaments, state, ({ row }) => {
    const gapMs = now - row.tickedAt;
    if (gapMs <= MAX_GAP_MS) return {};
    const wasUnderWay =
      row.endsAt !== null && row.endsAt > row.tickedAt + NOTE_TICK_EVERY_MS + TICK_MS;
    return {
      row: {
        tickedAt: now,
        resumedAt: now,
        endsAt: wasUnderWay ? (row.endsAt ?? 0) + gapMs : row.endsAt,
      },
    };
  });
}

/** Gives whether any are left. */
async function openRooms(tournaments: Tournaments, state: Tournament): Promise<boolean> {
  const due = state.pairings.filter(
    ({ stage, outcome }) => stage === "unopened" && outcome === null,
  );
  const opened = await forEachRoom(due.slice(0, ROOMS_PER_TICK), async (pairing) => {
    const isWanted = withNewRoom(state, pairing, 0).outcome === null;
    return isWanted && openGame(tournaments.rooms, state, pairing);
  });
  await apply(tournaments, state, (latest) => ({
    pairings: opened.flatMap(([seen, isOpen]): StoredPairing[] => {
      const pairing = latest.pairings[seen.number - 1];
      if (pairing?.stage !== "unopened" || pairing.room !== seen.room) return [];
      if (isOpen) return [{ ...pairing, stage: "opened" }];
      return pairing.outcome === null ? [withNewRoom(latest, pairing, Date.now())] : [];
    }),
  }));
  return due.length > ROOMS_PER_TICK;
}

async function finish(tournaments: Tournaments, before: Tournament): Promise<Tournament> {
  const { rooms } = tournaments;
  const findings = await forEachRoom(runningIn(before), (pairing) =>
    lookAtGame(rooms, before, pairing, true),
  );
  const scored = await apply(tournaments, before, (latest) =>
    decideResults(latest, findings, Date.now()),
  );
  const { fleet } = scored.row;
  const report =
    fleet === null ? null : await rooms.context.work.run(UNLIMITED, reportOn(scored, fleet));
  const ended = await apply(tournaments, scored, (latest) => {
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
  return apply(tournaments, state, () => ({
    pairings: sealed.map((pairing) => ({ ...pairing, stage: "revealed" })),
  }));
}

async function keepEnded(tournaments: Tournaments, state: Tournament): Promise<number | null> {
  const { code, endedAt, disposable } = (await revealRooms(tournaments, state)).row;
  const expiresAt = (endedAt ?? 0) + (disposable ? DISPOSABLE_MS : KEEP_MS);
  if (Date.now() < expiresAt) return expiresAt;
  await tournaments.database.deleteFrom("tournaments").where("code", "=", code).execute();
  return null;
}

function runningIn({ pairings }: Tournament): StoredPairing[] {
  return pairings.filter(({ stage, outcome }) => stage === "opened" && outcome === null);
}

/** Most ticks change nothing, and take no lock. */
async function apply(
  tournaments: Tournaments,
  known: Tournament,
  decide: (state: Tournament) => Changes,
): Promise<Tournament> {
  const guess = decide(known);
  if (isEmpty(guess)) return known;
  const changed = await tournaments.change(known.row.code, (latest) => {
    const isSame =
      latest.row.revision === known.row.revision && latest.row.tickedAt === known.row.tickedAt;
    return accept(isSame ? guess : decide(latest));
  });
  return changed.ok ? changed.value : known;
}
