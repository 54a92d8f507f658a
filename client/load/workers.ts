/** Spreads the rooms over processes. */
import { fork } from "node:child_process";
import { extname } from "node:path";
import { Failure } from "../terminal/failure.ts";
import type { RoomPool, Share } from "./room-pool.ts";
import { WORKER_FLAGS } from "./collections.ts";
import type { Plan } from "./plan.ts";
import type { Sample } from "./recorder.ts";

const PROGRAM = new URL(`./worker${extname(import.meta.url)}`, import.meta.url);

export function startWorkers(plan: Plan, tokens: string[]): RoomPool[] {
  return Array.from({ length: plan.workers }, (_, worker) => forkWorker({ plan, worker, tokens }));
}

function forkWorker(share: Share): RoomPool {
  const execArgv = [...process.execArgv, ...WORKER_FLAGS];
  const child = fork(PROGRAM, { serialization: "advanced", execArgv });
  let failure: Failure | null = null;
  let waiting: { resolve(sample: Sample): void; reject(error: Error): void } | null = null;
  const fail = (cause: string): void => {
    failure ??= new Failure(`A worker process stopped (${cause}).`);
    waiting?.reject(failure);
  };
  child.on("error", (error) => fail(error.message));
  child.on("exit", (status, signal) => fail(signal ?? `status ${String(status)}`));
  child.on("message", (sample: Sample) => waiting?.resolve(sample));
  child.send(share);

  return {
    async request(request) {
      if (failure) throw failure;
      const sample = await new Promise<Sample>((resolve, reject) => {
        waiting = { resolve, reject };
        child.send(request);
      });
      if (request === "finish") child.disconnect();
      return sample;
    },
  };
}
