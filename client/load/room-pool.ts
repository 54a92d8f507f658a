/** One process's share of the rooms. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Plan } from "./plan.ts";
import { SimulatedRoom } from "./simulated-room.ts";
import { Recorder, type Sample } from "./recorder.ts";

/** Each request is answered with what was recorded since the previous one. */
export type PoolRequest = "sample" | "measure" | "finish";

export interface RoomPool {
  request(type: PoolRequest): Promise<Sample>;
}

const TICK_MS = 10;
/** Slows the ramp-up to the server's pace, because queued handshakes would only time out. */
const MAX_ROOMS_OPENING = 200;
const SETTLE_MS = 2000;
const LOSS_CHECK_MS = 5000;

/** Starts the rooms whose index, modulo the number of workers, is `worker`. */
export function startRoomPool(plan: Plan, worker: number): RoomPool {
  const recorder = new Recorder();
  const rooms: SimulatedRoom[] = [];
  const startedAt = performance.now();
  let usage = performance.eventLoopUtilization();

  const ramp = setInterval(() => {
    while (rooms.length - recorder.playing < MAX_ROOMS_OPENING) {
      const index = worker + rooms.length * plan.workers;
      if (index >= plan.rooms) {
        clearInterval(ramp);
        return;
      }
      if (performance.now() - startedAt < (index / plan.rooms) * plan.rampUp * 1000) return;
      rooms.push(new SimulatedRoom(plan, index, recorder));
    }
  }, TICK_MS);

  async function settle(timeoutMs: number): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    while (performance.now() < deadline && !rooms.every((room) => room.isSettled)) {
      await sleep(TICK_MS);
    }
  }

  async function finish(): Promise<void> {
    clearInterval(ramp);
    for (const room of rooms) room.stop();
    await settle(SETTLE_MS);
    for (const room of rooms) room.checkForLostEvents();
    if (recorder.isMeasuring) await settle(LOSS_CHECK_MS);
    for (const room of rooms) room.close();
  }

  return {
    async request(type) {
      const { utilization: busy } = performance.eventLoopUtilization(usage);
      usage = performance.eventLoopUtilization();
      const { online, playing } = recorder;
      if (type === "finish") await finish();
      if (type === "measure") {
        recorder.isMeasuring = true;
        for (const room of rooms) room.beginMeasuring();
      }
      return { ...recorder.take(), online, playing, busy };
    },
  };
}
