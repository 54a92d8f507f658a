/** One process's share of the rooms, which it opens and closes as the stages ask. */
import { setTimeout as sleep } from "node:timers/promises";
import {
  startComputerRoom,
  startQuickMatchRoom,
  startRatedRoom,
} from "./clients/observed-rooms.ts";
import { SimulatedRoom } from "./clients/simulated-room.ts";
import { startTournament } from "./clients/simulated-tournament.ts";
import { Place, type Simulation } from "./clients/simulation.ts";
import { collectNow, watchCollections } from "./collections.ts";
import { OutageWatch } from "./outages.ts";
import type { Plan } from "./plan.ts";
import { Recorder, type Sample } from "./recorder.ts";
import type { MixEntry } from "./scenario.ts";
import { entriesOfRooms, roomsAt } from "./stages.ts";

/** Each request is answered with what was recorded since the previous one. */
export type PoolRequest = "sample" | "prepare" | "measure" | "finish";

export interface RoomPool {
  request(type: PoolRequest): Promise<Sample>;
}

export interface Share {
  plan: Plan;
  worker: number;
  /** Of the accounts for rated rooms, two for each. */
  tokens: string[];
}

const TICK_MS = 10;
/** Slows the opening of rooms to the server's pace, because queued handshakes would only time out. */
const MAX_ROOMS_OPENING = 200;
const SETTLE_MS = 2000;
const LOSS_CHECK_MS = 5000;

export function startRoomPool({ plan, worker, tokens }: Share): RoomPool {
  const outages = new OutageWatch();
  const recorders = new Map<string, Recorder>();
  const startedAt = performance.now();
  let measuredFrom: number | null = null;
  let usage = performance.eventLoopUtilization();
  const hasCollected = watchCollections();

  function placeFor(kind: string, index: number): Place {
    const recorder = recorders.get(kind) ?? new Recorder(outages);
    recorder.isMeasuring = measuredFrom !== null;
    recorders.set(kind, recorder);
    return new Place(plan, index, recorder);
  }

  const own = roomsOf(plan, worker, tokens);
  const rooms: Simulation[] = [];
  const extras = worker === 0 ? startExtras(plan, placeFor) : [];
  const leaving = new Set<Promise<void>>();
  const atStart = own.filter(({ index }) => index < roomsAt(plan.stages, 0)).length;
  let opening: Simulation[] = [];

  function roomsDue(): number {
    const now = performance.now();
    if (measuredFrom !== null) return roomsAt(plan.stages, (now - measuredFrom) / 1000);
    return roomsAt(plan.stages, 0) * Math.min((now - startedAt) / (plan.rampUp * 1000 || 1), 1);
  }

  const adjusting = setInterval(() => {
    const due = roomsDue();
    const surplus: Simulation[] = [];
    while ((own[rooms.length - 1]?.index ?? -1) >= due) surplus.push(...rooms.splice(-1));
    if (surplus.length > 0) {
      const left: Promise<void> = finish(surplus).then(() => void leaving.delete(left));
      leaving.add(left);
    }
    opening = opening.filter((room) => !room.isPlaying && !surplus.includes(room));
    for (let next = own[rooms.length]; next && next.index < due; next = own[rooms.length]) {
      if (opening.length >= MAX_ROOMS_OPENING) break;
      const room = next.start(placeFor(next.kind, next.index));
      if (measuredFrom !== null) room.beginMeasuring();
      rooms.push(room);
      opening.push(room);
    }
  }, TICK_MS);

  async function finish(these: Simulation[]): Promise<void> {
    for (const each of these) each.stop();
    await settle(these, SETTLE_MS);
    for (const each of these) each.checkForLostEvents();
    if (measuredFrom !== null) await settle(these, LOSS_CHECK_MS);
    for (const each of these) each.close();
  }

  return {
    async request(type) {
      if (type === "prepare") await collectNow();
      const collected = hasCollected();
      const { utilization: busy } = performance.eventLoopUtilization(usage);
      usage = performance.eventLoopUtilization();
      const online = [...recorders.values()].reduce((sum, each) => sum + each.online, 0);
      const playing = rooms.filter((room) => room.isPlaying).length;
      const awaited = atStart - playing + extras.filter((extra) => !extra.isPlaying).length;
      if (type === "finish") {
        clearInterval(adjusting);
        await Promise.all([finish([...rooms, ...extras]), ...leaving]);
      }
      const byKind = Object.fromEntries([...recorders].map(([kind, each]) => [kind, each.take()]));
      if (type === "measure") {
        measuredFrom = performance.now();
        for (const recorder of recorders.values()) recorder.isMeasuring = true;
        for (const each of [...rooms, ...extras]) each.beginMeasuring();
      }
      return { byKind, outages: outages.take(), online, playing, awaited, busy, collected };
    },
  };
}

interface PlannedRoom {
  index: number;
  kind: string;
  start(place: Place): Simulation;
}

/** Players whom the server pairs stay in one process, which knows when each one's shots were due. */
function roomsOf(plan: Plan, worker: number, tokens: string[]): PlannedRoom[] {
  let rated = 0;
  return entriesOfRooms(plan.mix, plan.rooms).flatMap((at, index) => {
    const entry = plan.mix[at];
    const pair = entry?.kind === "rated" ? tokens.slice(2 * rated, 2 * ++rated) : [];
    if (!entry || worker !== (entry.kind === "quick-match" ? 0 : index % plan.workers)) return [];
    return { index, kind: entry.name, start: (place: Place) => startRoom(place, entry, pair) };
  });
}

function startRoom(place: Place, entry: MixEntry, tokens: string[]): Simulation {
  switch (entry.kind) {
    case "invitation":
      return new SimulatedRoom(place, entry);
    case "computer":
      return startComputerRoom(place, entry);
    case "quick-match":
      return startQuickMatchRoom(place, entry);
    case "rated":
      return startRatedRoom(place, entry, tokens);
  }
}

function startExtras(plan: Plan, placeFor: (kind: string, index: number) => Place): Simulation[] {
  const { crowd, tournament, rooms } = plan;
  return [
    ...(crowd ? [new SimulatedRoom(placeFor("crowd", rooms), { ...crowd, chat: 0 })] : []),
    ...(tournament ? [startTournament(placeFor("tournament", rooms + 1), tournament)] : []),
  ];
}

async function settle(simulations: Simulation[], timeoutMs: number): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  while (performance.now() < deadline && !simulations.every((each) => each.isSettled)) {
    await sleep(TICK_MS);
  }
}
