/** SQLite, as one connection in a worker thread, so that no query or commit blocks the event loop. */
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Mutex, withTimeout } from "async-mutex";
import { QUERY_TIMEOUT_MS, type Engine, type EngineConnection } from "./driver.ts";

type Answer = Awaited<ReturnType<EngineConnection["query"]>> | { error: string };

/** `path` is a file, or `:memory:`. `asItIs` leaves its journal mode alone, as a backup needs. */
export function sqliteEngine(path: string, { asItIs = false } = {}): Engine {
  const workerData = { path, asItIs, busyTimeoutMs: QUERY_TIMEOUT_MS };
  const worker = new Worker(new URL("./sqlite-worker.js", import.meta.url), {
    workerData,
    // A program's own flags, such as a loader's or --input-type, are not for this file.
    execArgv: [],
  });
  const mutex = withTimeout(new Mutex(), QUERY_TIMEOUT_MS, new Error("SQLite is too busy."));
  /** The worker answers in order. */
  const waiting: ((answer: Answer) => void)[] = [];
  let ending: string | null = null;

  function end(error: string): void {
    ending ??= error;
    for (const settle of waiting.splice(0)) settle({ error: ending });
  }
  worker.on("message", (answer: Answer) => waiting.shift()?.(answer));
  worker.on("error", ({ message }) => end(message)).on("exit", () => end("SQLite is closed."));

  const query: EngineConnection["query"] = async (sql, parameters) => {
    if (ending !== null) throw new Error(ending);
    worker.postMessage({ sql, parameters });
    const answer = await new Promise<Answer>((resolve) => waiting.push(resolve));
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  };

  return {
    name: "sqlite",
    // A transaction that began by reading would fail at its first write if another process wrote.
    begin: "begin immediate",
    acquire: async () => ({ query, release: await mutex.acquire() }),
    async close() {
      if (ending !== null) return;
      worker.postMessage(null);
      await once(worker, "exit");
    },
  };
}
