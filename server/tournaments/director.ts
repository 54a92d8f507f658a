/**
 * The job that runs a tournament: about once a second, on any node, it takes in results, pairs, and
 * opens rooms. Each step is decided under the tournament's lock, so it can die or overlap anywhere.
 */
import { DAY_MS } from "../rooms/log/retention.ts";
import type { StoredPairing, Tournament } from "./copy.ts";
import { finish, keepEnded } from "./ending.ts";
import { forEachRoom, lookAtGame, openGame, runningIn } from "./game-rooms.ts";
import { decideStart } from "./hosting.ts";
import { decideEnd, decidePairings, decideResults, withNewRoom } from "./progress.ts";
import { isTimeUp, noteTick } from "./running-time.ts";
import type { Tournaments } from "./tournaments.ts";

const TICK_MS = 1000;
/** A large round's rooms are opened, and looked at, over several ticks. */
const ROOMS_PER_TICK = 200;
/** How long one waits for its host to start it, and past its set time for enough entrants. */
const [WAIT_FOR_HOST_MS, WAIT_FOR_ENTRANTS_MS] = [30 * DAY_MS, 3600_000];

/** Gives the time of the next tick, or null once the tournament has been deleted. */
export async function direct(tournaments: Tournaments, code: string): Promise<number | null> {
  const state = await tournaments.hold(code).copy.sync();
  if (!state) return null;
  if (state.row.phase === "open") return awaitStart(tournaments, state);
  if (state.row.phase === "ended") return keepEnded(tournaments, state);
  const hasMore = await tick(tournaments, state);
  return Date.now() + (hasMore ? 0 : TICK_MS);
}

async function awaitStart(tournaments: Tournaments, state: Tournament): Promise<number> {
  const { startsAt, createdAt } = state.row;
  const now = Date.now();
  const givenUpAt =
    startsAt === null
      ? createdAt + WAIT_FOR_HOST_MS
      : Math.max(startsAt, createdAt) + WAIT_FOR_ENTRANTS_MS;
  if (now < (startsAt ?? givenUpAt)) return startsAt ?? givenUpAt;
  const { row } = await tournaments.apply(state, (latest) => {
    const started = startsAt === null ? null : decideStart(latest);
    if (started?.ok) return started.value;
    return now >= givenUpAt && latest.row.phase === "open" ? decideEnd(latest, now) : {};
  });
  return now + (row.phase === "open" ? 2 * TICK_MS : 0);
}

/** Gives whether there is more to do at once. */
async function tick(tournaments: Tournaments, before: Tournament): Promise<boolean> {
  const { rooms } = tournaments;
  const findings = await forEachRoom(nextToSweep(tournaments, before), (pairing) =>
    lookAtGame(rooms, before, pairing, false),
  );
  // After the rooms have answered, so that no finding is from an outage that has not been noted.
  let state = await noteTick(tournaments, before);
  state = await tournaments.apply(state, (latest) => decideResults(latest, findings, Date.now()));
  state = await tournaments.apply(state, (latest) => decidePairings(latest, Date.now()));
  if (isTimeUp(state)) {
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

/** Gives whether any are left. */
async function openRooms(tournaments: Tournaments, state: Tournament): Promise<boolean> {
  const due = state.pairings.filter(
    ({ stage, outcome }) => stage === "unopened" && outcome === null,
  );
  const opened = await forEachRoom(due.slice(0, ROOMS_PER_TICK), async (pairing) => {
    const isWanted = withNewRoom(state, pairing, 0).outcome === null;
    return isWanted && openGame(tournaments.rooms, state, pairing);
  });
  await tournaments.apply(state, (latest) => ({
    pairings: opened.flatMap(([seen, isOpen]): StoredPairing[] => {
      const pairing = latest.pairings[seen.number - 1];
      if (pairing?.stage !== "unopened" || pairing.room !== seen.room) return [];
      if (isOpen) return [{ ...pairing, stage: "opened" }];
      return pairing.outcome === null ? [withNewRoom(latest, pairing, Date.now())] : [];
    }),
  }));
  return due.length > ROOMS_PER_TICK;
}
